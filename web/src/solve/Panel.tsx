import { type ReactNode, useEffect, useRef } from "react";
import { Icon, type IconName } from "../ui/Icon";
import { Row } from "../ui/Row";

type Props = { icon: IconName; title: string; text: string; takeFocus?: boolean; children?: ReactNode };

/** A calm note under the working, saying how the problem stands. */
export function Panel({ icon, title, text, takeFocus = false, children }: Props) {
  const heading = useFocusWhen(takeFocus);
  return (
    <Row className="py-3" margin={<Icon name={icon} className="mt-5 size-6 text-pencil sm:size-7" />}>
      <div className="rounded-xl border border-rule bg-card p-4 sm:px-5">
        <h2 ref={heading} tabIndex={-1} className="font-medium font-serif text-xl">
          {title}
        </h2>
        <p className="mt-1 text-pencil">{text}</p>
        {children && <div className="mt-4 flex flex-wrap gap-2">{children}</div>}
      </div>
    </Row>
  );
}

/** Gives the focus somewhere to go when the composer leaves the page. */
export function useFocusWhen(wanted: boolean) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (wanted) heading.current?.focus({ preventScroll: true });
  }, [wanted]);
  return heading;
}
