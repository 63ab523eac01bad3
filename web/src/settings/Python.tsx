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
            <p role="status">
              {status === "installed" && "They are installed."}
              {status === "installing" && "Installing. You can leave this page."}
              {status === "absent" && "They are not installed. The other exercises work without them."}
            </p>
            {status === "installing" && (
              <progress
                aria-label="Files stored"
                className="block w-full accent-accent"
                max={total || 1}
                value={total ? done : undefined}
              />
            )}
            {error && <Failure message={error} />}
            {(status === "absent" || status === "failed") && (
              <>
                <Buttons>
                  <Action className="button-primary" run={() => change(api.POST("/api/v1/settings/python"))}>
                    Install the libraries
                  </Action>
                </Buttons>
                <p className="text-pencil">
                  Meno downloads about 28 MB once, from Pyodide’s distribution and through this machine’s pip.
                  With no internet, run <code>meno python install --from FOLDER</code>.
                </p>
              </>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
