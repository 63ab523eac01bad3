import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon";
import { Page } from "./Page";
import { Row } from "./Row";

type Props = { icon: IconName; title: string; text: string; children: ReactNode };

/** A whole screen that says one thing and offers a way on. */
export function Notice({ icon, title, text, children }: Props) {
  return (
    <Page title={title}>
      <Row
        className="pt-12 sm:pt-20"
        margin={<Icon name={icon} className="mt-1 size-7 text-pencil sm:size-9" />}
      >
        <h1 className="font-medium font-serif text-3xl tracking-tight sm:text-4xl">{title}</h1>
        <p className="mt-4 max-w-prose text-lg text-pencil">{text}</p>
        <div className="mt-8 flex flex-wrap gap-3">{children}</div>
      </Row>
    </Page>
  );
}
