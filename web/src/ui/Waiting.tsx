import { Row } from "./Row";

export function Waiting({ children }: { children: string }) {
  return (
    <Row className="animate-late py-10">
      <p role="status" className="font-serif text-lg text-pencil italic">
        {children}
      </p>
    </Row>
  );
}
