import { Link } from "react-router";
import { useClass, useLearners } from "./context";

type Props = { learner?: string | null; here?: "records" | "charts" | "map" };

/** Leads from one view of a learner to the others. */
export function MoreAbout({ learner, here }: Props) {
  const { base, archived } = useClass();
  const name = useLearners().data?.learners.find(({ id }) => id === learner)?.name;
  if (!name) return null;
  const views = {
    records: `${base}/records?learner=${learner}`,
    charts: `${base}/charts?learner=${learner}`,
    ...(!archived && { map: `${base}/mastery/${learner}` }),
  };
  return (
    <p className="wrap-anywhere flex flex-wrap gap-x-5 gap-y-2">
      {Object.entries(views).map(
        ([view, to]) =>
          view !== here && (
            <Link key={view} to={to} className="link">
              {name}’s {view}
            </Link>
          ),
      )}
    </p>
  );
}
