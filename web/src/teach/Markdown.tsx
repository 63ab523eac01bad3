import ReactMarkdown, { type Components } from "react-markdown";
import gfm from "remark-gfm";

const strong: Components["h1"] = ({ children }) => <p className="font-semibold">{children}</p>;

// A link leaves only its words, and an image its description. HTML is shown as text.
const components: Components = {
  a: ({ children }) => children,
  img: ({ alt }) => alt,
  input: () => null,
  h1: strong,
  h2: strong,
  h3: strong,
  h4: strong,
  h5: strong,
  h6: strong,
  pre: ({ children }) => <pre className="listing">{children}</pre>,
  code: ({ children }) => <code className="snippet">{children}</code>,
  ul: ({ children }) => <ul className="list-disc pl-5">{children}</ul>,
  ol: ({ children, start }) => (
    <ol start={start} className="list-decimal pl-6">
      {children}
    </ol>
  ),
  table: ({ children }) => <table className="figures">{children}</table>,
};

export function Markdown({ text }: { text: string }) {
  return (
    <div className="wrap-anywhere space-y-2 empty:hidden">
      <ReactMarkdown remarkPlugins={[gfm]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
