import { Link, useLocation } from "react-router";
import { Logo } from "../ui/Logo";
import { ThemeSwitch } from "./ThemeSwitch";

const places = [
  { to: "/", name: "Today" },
  { to: "/solve", name: "Solve" },
  { to: "/study", name: "Study" },
  { to: "/teach", name: "Teach" },
  { to: "/grade", name: "Grade" },
  { to: "/practise", name: "Practise" },
  { to: "/map", name: "Map" },
  { to: "/problems", name: "Past problems", short: "Past" },
];

/** The place that an address is in. An open problem is in Solve, though its address is under the list's. */
function placeOf(path: string): string {
  if (/^\/(problems\/.|set$)/.test(path)) return "/solve";
  return `/${path.split("/")[1]}`;
}

export function Header() {
  const here = placeOf(useLocation().pathname);
  return (
    <header className="flex flex-wrap items-center border-rule border-b py-1.5 pr-1 sm:py-3 sm:pr-6 print:hidden">
      <Link to="/" className="mr-auto flex min-h-touch items-center pr-2 -outline-offset-2">
        <span className="flex w-margin justify-center pr-1">
          <Logo className="size-6 text-accent sm:size-8" />
        </span>
        <span className="pl-gutter font-semibold font-serif text-xl tracking-tight sm:text-2xl">Meno</span>
      </Link>
      <nav
        aria-label="Places"
        className="flex flex-wrap justify-between bg-paper max-md:order-last max-md:-mr-1 max-md:grow max-md:basis-full max-md:px-1 md:mr-2"
      >
        {places.map(({ to, name, short }) => (
          <Link
            key={to}
            to={to}
            aria-current={to === here ? "page" : undefined}
            aria-label={name}
            className="flex min-h-touch items-center rounded-lg px-2 font-medium text-pencil decoration-2 decoration-accent underline-offset-8 hover:text-accent aria-[current]:text-ink aria-[current]:underline max-sm:px-0.5 max-sm:text-sm"
          >
            {short ?? name}
          </Link>
        ))}
      </nav>
      <ThemeSwitch />
    </header>
  );
}
