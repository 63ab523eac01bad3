import { Link, NavLink } from "react-router";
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

export function Header() {
  return (
    <header className="flex flex-wrap items-center border-rule border-b py-1.5 pr-1 sm:py-3 sm:pr-6 print:hidden">
      <Link to="/" className="mr-auto flex min-h-touch items-center -outline-offset-2">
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
          <NavLink
            key={to}
            to={to}
            end={to === "/" || to === "/problems"}
            aria-label={name}
            className="flex min-h-touch items-center rounded-lg px-2 font-medium text-pencil decoration-2 decoration-accent underline-offset-8 hover:text-accent aria-[current]:text-ink aria-[current]:underline max-sm:px-0.5 max-sm:text-sm"
          >
            {short ?? name}
          </NavLink>
        ))}
      </nav>
      <ThemeSwitch />
    </header>
  );
}
