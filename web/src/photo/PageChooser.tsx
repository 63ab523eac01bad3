import type { FormEvent } from "react";

type Props = { page: number; pages: number; busy: boolean; onChoose: (page: number) => void };

/** Reading a page can cost a model call, so none is read until it is asked for. */
export function PageChooser({ page, pages, busy, onChoose }: Props) {
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const wanted = Number(new FormData(event.currentTarget).get("page"));
    if (wanted !== page) onChoose(wanted);
  };

  return (
    <form className="flex items-center gap-2 max-sm:order-last max-sm:w-full" onSubmit={submit}>
      <label className="flex items-center gap-2">
        Page
        <input
          name="page"
          type="number"
          inputMode="numeric"
          required
          min={1}
          max={pages}
          defaultValue={page}
          className="h-touch w-18 rounded-xl border border-edge bg-card px-2 text-lg"
        />
        of {pages}
      </label>
      <button type="submit" className="button" aria-disabled={busy}>
        Read this page
      </button>
    </form>
  );
}
