import { type ReactNode, useEffect, useRef, useState } from "react";
import { Area, Options, Select } from "../ui/form/Field";
import { Buttons } from "../ui/Sheet";

const forms = {
  http: "A client that takes an address",
  stdio: "A client that runs a command",
  token: "Just the token",
};

function textOf(form: string, token: string): string {
  const { origin } = location;
  const meno =
    form === "http"
      ? { type: "http", url: `${origin}/mcp`, headers: { Authorization: `Bearer ${token}` } }
      : { command: "meno", args: ["mcp", "--url", origin], env: { MENO_TOKEN: token } };
  return form === "token" ? token : JSON.stringify({ mcpServers: { meno } }, undefined, 2);
}

/** What to paste into an MCP client's settings. */
export function Configuration({ token, children }: { token: string; children: ReactNode }) {
  const [form, setForm] = useState("http");
  const [copied, setCopied] = useState("");
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => area.current?.focus(), []);
  // A page on plain HTTP has no clipboard.
  const copy = async () => {
    area.current?.select();
    try {
      await navigator.clipboard.writeText(textOf(form, token));
      setCopied("Copied.");
    } catch {
      setCopied("It is selected. Copy it with Ctrl+C, or from the menu.");
    }
  };

  return (
    <div className="grid grid-cols-1 gap-4">
      <p>This is shown only once. Whoever has it can act as you, so keep it like a password.</p>
      <Select
        label="For"
        value={form}
        onChange={({ target }) => {
          setForm(target.value);
          setCopied("");
        }}
      >
        <Options of={forms} />
      </Select>
      <div className="[&_textarea]:font-mono [&_textarea]:text-sm">
        <Area
          ref={area}
          label="Paste this into its MCP settings"
          help={
            form === "stdio" && "If the client cannot find meno, put the program’s whole path in its place."
          }
          readOnly
          rows={form === "token" ? 2 : 12}
          value={textOf(form, token)}
        />
      </div>
      <Buttons>
        <button type="button" className="button button-primary" onClick={copy}>
          Copy
        </button>
        {children}
        <p role="status">{copied}</p>
      </Buttons>
    </div>
  );
}
