import { api } from "../api/client";
import { useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { Bars } from "../ui/Bars";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Sheet";

const against = (label: string, { calls, cap }: Schemas["Allowance"]) => ({
  label,
  share: cap ? calls / cap : 0,
  figure: cap ? `${calls.toLocaleString()} of ${cap.toLocaleString()}` : `${calls.toLocaleString()}, no cap`,
});

const shortDay = (day: string) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export function Use() {
  const query = useRead(["model use"], () => api.GET("/api/v1/settings/model/use"));
  return (
    <Section
      title="Calls today"
      note="A call is one request to the AI model, which its provider may charge for. At a daily cap, the built-in tutor carries on until midnight UTC. To change a cap, start Meno with a setting such as MENO_LIMIT_INSTALL_CALLS."
    >
      <Loaded query={query}>
        {({ install, remote_guests, learners, days }) => (
          <>
            <Bars
              bars={[
                against("In all", install),
                against("Guests on other devices", remote_guests),
                ...learners.map((l) => against(l.name || "A guest", l)),
              ]}
            />
            {days.length > 0 && (
              <table className="figures">
                <thead>
                  <tr>
                    {["Day", "Calls", "Tokens in", "Tokens out"].map((name) => (
                      <th key={name}>{name}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {days.map(({ day, calls, input_tokens, output_tokens }) => (
                    <tr key={day}>
                      <td>{shortDay(day)}</td>
                      <td>{calls.toLocaleString()}</td>
                      <td>{input_tokens.toLocaleString()}</td>
                      <td>{output_tokens.toLocaleString()}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
