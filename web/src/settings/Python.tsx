import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { change } from "../api/queries";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Buttons, Section } from "../ui/Sheet";

export function Python() {
  const query = useQuery({
    queryKey: ["python pack"],
    queryFn: () => answer(api.GET("/api/v1/python")),
    refetchInterval: ({ state }) => state.data?.status === "installing" && 1000,
  });

  return (
    <Section
      title="Data libraries"
      note="Python itself is built in. The Data Science exercises also need numpy, pandas, matplotlib, seaborn and plotly."
    >
      <Loaded query={query}>
        {({ status, done, total, error }) => (
          <>
            <p role="status" className="empty:sr-only">
              {status === "installed" && "They are installed."}
              {status === "installing" && "Installing. You can leave this page."}
              {status === "absent" && "They are not installed. The other exercises work without them."}
            </p>
            {status === "installing" && (
              <progress aria-label="Files stored" max={total || 1} value={total ? done : undefined} />
            )}
            {status === "installing" && total > 0 && (
              <p className="text-pencil text-sm">
                {done} of {total} files
              </p>
            )}
            {error && (
              <Failure message="The install did not finish. The other exercises still work, and trying again fetches only what is missing.">
                <p className="wrap-anywhere w-full text-pencil text-sm">{error}</p>
              </Failure>
            )}
            {(status === "absent" || status === "failed") && (
              <>
                <Buttons>
                  <Action className="button-primary" run={() => change(api.POST("/api/v1/settings/python"))}>
                    {status === "failed" ? "Try again" : "Install the libraries"}
                  </Action>
                </Buttons>
                <p className="text-pencil">
                  Meno downloads about 28 MB once, and needs Python’s installer, pip, on the computer where it
                  runs. With no internet there, install them in Meno on another computer, copy the{" "}
                  <code>python</code> folder from its data, and run{" "}
                  <code>meno python install --from FOLDER</code>.
                </p>
              </>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
