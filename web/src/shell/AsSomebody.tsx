import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { ensureAccount, useStatusQuery } from "../api/session";
import { Loaded } from "../ui/Loaded";
import { Sheet } from "../ui/Sheet";

/** For a place that is each person's own: a visitor is made a guest on the way in. */
export function AsSomebody({ title, children }: { title: string; children: ReactNode }) {
  const status = useStatusQuery();
  const { mutate, error } = useMutation({ mutationFn: ensureAccount });
  const signedIn = status.data?.signed_in;
  useEffect(() => {
    if (signedIn === false) mutate();
  }, [signedIn, mutate]);

  if (signedIn) return children;
  const refetch = () => (error ? mutate() : status.refetch());
  return (
    <Sheet title={title}>
      <Loaded query={{ data: undefined, error: error ?? status.error, refetch }}>{() => null}</Loaded>
    </Sheet>
  );
}
