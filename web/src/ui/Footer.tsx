import { Link } from "react-router";
import { useStatus } from "../api/session";
import { Row } from "./Row";

export function Footer() {
  const status = useStatus();
  return (
    <footer className="mt-12 border-rule border-t py-5 text-pencil text-sm print:hidden">
      <Row>
        <div className="flex flex-wrap justify-between gap-x-8 gap-y-2">
          <p>
            {status?.model === true &&
              "An AI model words the replies. Meno’s own maths engine does the marking of maths."}
            {status?.model === false && (
              <>
                Replies and marking are built in. No AI model is connected.{" "}
                <Link to="/model" className="underline underline-offset-2 hover:text-accent">
                  How to connect one
                </Link>
              </>
            )}
          </p>
          <a href="/third-party-licences.txt" className="underline underline-offset-2 hover:text-accent">
            Licences
          </a>
        </div>
      </Row>
    </footer>
  );
}
