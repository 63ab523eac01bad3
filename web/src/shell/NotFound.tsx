import { Link } from "react-router";
import { Notice } from "../ui/Notice";

export function NotFound() {
  return (
    <Notice
      icon="query"
      title="There is no page here"
      text="Check the address, or start again from the front."
    >
      <Link to="/solve" className="button button-primary">
        Solve a problem
      </Link>
    </Notice>
  );
}
