import { Link } from "react-router";
import { api } from "../api/client";
import { useRead } from "../api/queries";
import { Item, List, Loaded } from "../ui/Loaded";
import { Badge, Section } from "../ui/Sheet";

const toolsets = {
  solve: "Solve",
  study: "Study",
  memory: "Memory",
  grade: "Grade",
  teach: "Teach",
  class: "Class",
  "": "No longer in Meno",
};

export function Prompts() {
  const query = useRead(["prompts"], () => api.GET("/api/v1/settings/prompts"));

  return (
    <>
      <p className="text-pencil">
        These are the instructions that a model is given. A change applies to Meno’s own model and to every
        connected assistant. Whatever they say, Meno still marks the maths itself and guards its answers.
      </p>
      <Loaded query={query}>
        {({ prompts }) =>
          Object.entries(toolsets).map(([toolset, title]) => {
            const rows = prompts.filter((prompt) => prompt.toolset === toolset);
            return (
              rows.length > 0 && (
                <Section key={toolset} title={title}>
                  <List>
                    {rows.map(({ name, title, description, overridden, unusable }) => (
                      <Item
                        key={name}
                        buttons={
                          overridden && (
                            <Badge tone={unusable ? "wrong" : "accent"}>
                              {unusable ? "Your text is not in use" : "Changed"}
                            </Badge>
                          )
                        }
                      >
                        <Link to={`/settings/prompts/${name}`} className="link font-semibold">
                          {title}
                        </Link>{" "}
                        <code className="text-pencil text-sm">{name}</code>
                        <p className="text-pencil">{description}</p>
                      </Item>
                    ))}
                  </List>
                </Section>
              )
            );
          })
        }
      </Loaded>
    </>
  );
}
