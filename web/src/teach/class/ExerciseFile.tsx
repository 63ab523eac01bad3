import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { PythonProgress } from "../../python";
import { Failure } from "../../ui/Failure";
import { Loaded } from "../../ui/Loaded";
import { Buttons, Section } from "../../ui/Sheet";
import { Faults } from "./ExerciseFiles";
import { getFile, prove } from "./prove";

function save(name: string, text: string) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type: "text/markdown" })),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ExerciseFile() {
  const id = useParams().exercise ?? "";
  const once = { gcTime: 0, staleTime: Number.POSITIVE_INFINITY, retry: false };
  const query = useQuery({
    ...once,
    queryKey: ["exercise file", id],
    queryFn: () => getFile(id),
  });
  const file = query.data;
  const proof = useQuery({
    ...once,
    queryKey: ["proof", id, file?.version],
    queryFn: ({ signal }) => file && prove(id, file, signal),
    enabled: file !== undefined,
  });

  return (
    <Loaded query={query}>
      {({ title = "", path, source }) => (
        <Section title={title} note="Learners never see this file, which holds the solution.">
          <PythonProgress />
          {proof.isError && <Failure message={proof.error.message} onRetry={() => proof.refetch()} />}
          <div role="status">
            {proof.isPending && <p className="text-pencil">Running its programs on every test…</p>}
            {proof.data && <Faults file={proof.data} />}
            {proof.data?.faults.length === 0 && (
              <p className="font-semibold text-correct">
                Ready. The solution passes and Pip’s code fails, and the tests are stored.
              </p>
            )}
          </div>
          <Buttons>
            {proof.data?.ready && (
              <Link to={`/teach/${encodeURIComponent(id)}`} className="button button-primary">
                Try it as a learner
              </Link>
            )}
            <button type="button" className="button" onClick={() => save(path.replace(/.*\//, ""), source)}>
              Download the file
            </button>
          </Buttons>
          <ol className="listing list-decimal pl-14 marker:text-pencil">
            {source
              .split("\n")
              .slice(0, 2000)
              .map((line, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number
                <li key={index}>{line}</li>
              ))}
          </ol>
        </Section>
      )}
    </Loaded>
  );
}
