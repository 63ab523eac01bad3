const e={PYTHONHASHSEED:`0`};function t(e,t){let n=e.toPy({__name__:`runner`});e.runPython(t,{globals:n,filename:`runner.py`});let r=n.get(`handle`);return(e,t)=>r(JSON.stringify(e),t)}const n=`${location.origin}/handed/`,r=postMessage.bind(self);let i,a;function o(){let e=[`indexedDB`,`caches`,`BroadcastChannel`,`Notification`,`storage`,`storageBuckets`,`locks`],t=[`webkitRequestFileSystem`,`webkitRequestFileSystemSync`];for(let n of[self,navigator])for(let r=n;r;r=Object.getPrototypeOf(r))for(let n of[...e,...t])Reflect.deleteProperty(r,n)}async function s(e,t){let r=self.fetch;self.fetch=async t=>{let r=e[String(t).slice(n.length)];return new Response(r,{status:r?200:404})};try{return await t()}finally{self.fetch=r}}function c(e){return import(
/* @vite-ignore */
URL.createObjectURL(e??new Blob))}async function l(r){o();let{loadPyodide:l}=await c(r[`pyodide.mjs`]),u=(await c(r[`pyodide.asm.mjs`])).default,d={stdout(){},stderr(){}};i=await s(r,()=>l({indexURL:n,env:e,createPyodideModule:u,...d})),a=t(i,`"""Runs a learner's program, in the browser's worker and in native Python alike.

The host hands \`handle\` one job at a time, as JSON, and is sent messages in JSON: \`started\` once the libraries are
imported, then whatever the program shows, then \`done\`. The host keeps the time, since only it can stop a program.

A job that is \`live\` has a console. It stops at the first input() with no answer yet and is run again with one more,
so it stays silent until it has used the answers that it was given.

It is one file because the worker runs it from a string, which keeps it out of reach of a program's imports.
"""

import ast
import base64
import builtins
import contextlib
import contextvars
import functools
import importlib
import io
import linecache
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from json import dumps, loads
from math import isnan
from pathlib import Path
from time import monotonic, sleep
from types import ModuleType
from typing import Any, NoReturn

# The functions below keep working when a program replaces a builtin.
globals()["__builtins__"] = dict(vars(builtins))

Json = dict[str, Any]
Send = Callable[[str], object]

PACK = {"numpy", "pandas", "matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly"}
MAX_OUTPUT = 100_000
MAX_ERROR = 2_000
MAX_FRAMES = 5
MAX_DISPLAYS = 30
MAX_ROWS, MAX_COLUMNS, MAX_CELL = 60, 20, 200
MAX_PIXELS = 2_000
BURST, SENDS_PER_SECOND = 500, 30

os.environ["MPLBACKEND"] = "Agg"
sys.dont_write_bytecode = True


class Halt(BaseException):
    """Unwinds a program that must go no further."""


class Console:
    """One run's input and output."""

    current: "Console"

    def __init__(self, job: Json, send: Send) -> None:
        self.send = send
        self.live = bool(job.get("live"))
        self.inputs: list[str] = list(job.get("inputs") or [])
        self.preloading = True
        self.ending: Json | None = None
        self.halts = self.written = self.displays = 0
        self.stream, self.held = "stdout", ""
        self.allowance, self.counted = float(BURST), monotonic()

    @property
    def silent(self) -> bool:
        return self.preloading or (self.live and bool(self.inputs))

    def post(self, kind: str, **fields: object) -> None:
        self.flush()
        self.send(dumps({"type": kind, **fields}))

    def flush(self) -> None:
        if self.held:
            text, self.held = self.held, ""
            self.send(dumps({"type": self.stream, "text": text}))

    def offer(self) -> None:
        """Sends what is held, unless the program is printing faster than anybody reads."""
        now = monotonic()
        self.allowance = min(BURST, self.allowance + (now - self.counted) * SENDS_PER_SECOND)
        self.counted = now
        if self.held and self.allowance >= 1:
            self.allowance -= 1
            self.flush()

    def halt(self, **ending: object) -> NoReturn:
        self.ending = self.ending or ending
        self.halts += 1
        if self.halts == 100:  # The program keeps swallowing Halt, so the host must end it.
            self.post("done", **self.ending, stuck=True)
        raise Halt

    def write(self, stream: str, text: str) -> None:
        if self.ending:
            self.halt()
        if self.preloading:
            return
        room = MAX_OUTPUT - self.written
        self.written += len(text)
        if not self.silent and (self.live or stream == "stdout"):
            if stream != self.stream:
                self.flush()
            self.stream, self.held = stream, self.held + text[:room]
            if "\\n" in text:
                self.offer()
        if len(text) > room:
            self.halt(end="too_much_output")

    def input(self, prompt: object = "", /) -> str:
        if self.ending:
            self.halt()
        if self.inputs:
            return self.inputs.pop(0)
        if self.live:
            self.halt(end="asking", prompt=str(prompt)[:MAX_ERROR])
        raise EOFError("the program asked for more input than this test gives")

    def sleep(self, seconds: float, /) -> None:
        self.flush()
        sleep(min(seconds, 0) if self.live and self.inputs else seconds)

    def display(self, *values: object) -> None:
        if not self.live or self.silent or self.ending:
            return
        for value in values:
            describe = describer(value)
            if describe is None:
                self.write("note", f"{value!r}\\n")
                continue
            self.displays += 1
            if self.displays > MAX_DISPLAYS:
                self.halt(end="too_much_output")
            self.post(**describe(value))


class Writer(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, console: Console, stream: str) -> None:
        self.console, self.stream = console, stream

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.console.write(self.stream, text)
        return len(text)

    def flush(self) -> None:
        self.console.offer()


class Reader(io.TextIOBase):
    def __init__(self, console: Console) -> None:
        self.console = console

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return self.console.input() + "\\n"
        except EOFError:
            return ""

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))


# Tables and figures leave as data, never as HTML.


def describer(value: object) -> Callable[[Any], Json] | None:
    for module, name, describe in (
        ("pandas", "DataFrame", table),
        ("pandas", "Series", lambda series: table(series.to_frame())),
        ("matplotlib.figure", "Figure", image),
        ("plotly.basedatatypes", "BaseFigure", chart),
    ):
        if isinstance(value, getattr(sys.modules.get(module), name, ())):
            return describe
    return None


def cell(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(cell, value))[:MAX_CELL]
    if isinstance(value, float):
        return "NaN" if isnan(value) else str(round(value, 6) or value)
    return "" if value is None else str(value)[:MAX_CELL]


def table(frame: Any) -> Json:
    part = frame.iloc[:MAX_ROWS, :MAX_COLUMNS]
    return {
        "kind": "table",
        "columns": [cell(tuple(name for name in part.index.names if name is not None)), *map(cell, part.columns)],
        "rows": [[cell(value) for value in row] for row in part.itertuples(name=None)],
        "size": list(frame.shape),
    }


def image(figure: Any) -> Json:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=min(110, MAX_PIXELS / max(figure.get_size_inches())), bbox_inches="tight")
    words = [figure.get_suptitle()]
    for axes in figure.axes:
        across, up = axes.get_xlabel(), axes.get_ylabel()
        words += [axes.get_title(), across and f"Across: {across}", up and f"Up: {up}"]
    close_figures(figure)
    return {"kind": "image", "png": base64.b64encode(png.getvalue()).decode(), "label": ". ".join(filter(None, words))}


def chart(figure: Any) -> Json:
    return {"kind": "chart", "figure": loads(sys.modules["plotly.io"].to_json(figure))}


def close_figures(which: object = "all") -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(which)


def show_figures(*_: object, **__: object) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        Console.current.display(*map(pyplot.figure, pyplot.get_fignums()))
        close_figures()


def show_figure(figure: object, *_: object, **__: object) -> None:
    Console.current.display(figure)


def imports(source: str) -> Iterator[str]:
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def import_pack(*sources: str) -> None:
    """Imports the libraries before the clock starts, and sends their figures to the console."""
    names = [name for source in sources for name in imports(source) if name.partition(".")[0] in PACK]
    roots = {name.partition(".")[0] for name in names}
    if roots & {"numpy", "pandas"}:
        names.append("numpy.random")
    if "matplotlib" in roots or ("pandas" in roots and any("plot" in s or ".hist" in s for s in sources)):
        names.append("matplotlib.pyplot")
    if "plotly" in roots:
        names += ["plotly.io", "webbrowser"]
    for name in names:
        with contextlib.suppress(Exception):  # The program's own import reports it, with the line.
            importlib.import_module(name)
    for name, attribute, replacement in (
        ("matplotlib.pyplot", "show", show_figures),
        ("pylab", "show", show_figures),
        ("plotly.io", "show", show_figure),
        ("webbrowser", "open", lambda *_, **__: False),
    ):
        if name in sys.modules:
            setattr(sys.modules[name], attribute, replacement)
    if figure := sys.modules.get("matplotlib.figure"):
        figure.Figure.show = show_figure
    for library in {"matplotlib.pyplot", "plotly.io"} & sys.modules.keys():
        warm_up(library)


@functools.cache
def warm_up(library: str) -> None:
    """These import much of themselves only for their first figure, which would use up a program's time."""
    with contextlib.suppress(Exception):
        if library == "plotly.io":
            chart(importlib.import_module("plotly.graph_objects").Figure([{"type": "bar"}, {"type": "scatter"}]))
        else:
            image(sys.modules[library].subplots()[0])


# One interpreter serves many runs, so each puts back what it changed.


def installed(module: object) -> bool:
    """Compiled libraries cannot be imported twice, so theirs are the modules that stay."""
    return "-packages" in str(getattr(module, "__file__", None) or getattr(module, "__path__", ""))


@contextlib.contextmanager
def modules_restored() -> Iterator[None]:
    loaded = sys.modules
    before = dict(loaded)
    saved = [(vars(m), dict(vars(m))) for m in before.values() if isinstance(m, ModuleType)]
    try:
        yield
    finally:
        added = []
        for names, old in saved:
            added += [(names, name, names.pop(name)) for name in names.keys() - old.keys()]
            names.update(old)
        for name in loaded.keys() - before.keys():
            if not installed(loaded.get(name.partition(".")[0])):
                del loaded[name]
        loaded.update(before)
        for names, name, value in added:
            if isinstance(value, ModuleType) and loaded.get(f"{names.get('__name__')}.{name}") is value:
                names[name] = value


@contextlib.contextmanager
def settings_restored() -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(os.environ.update, dict(os.environ))
        undo.callback(os.environ.clear)
        if matplotlib := sys.modules.get("matplotlib"):
            undo.enter_context(matplotlib.rc_context())
        if pandas := sys.modules.get("pandas"):
            undo.callback(pandas.reset_option, "^display")
        if plotly := sys.modules.get("plotly.io"):
            undo.callback(setattr, plotly.templates, "default", plotly.templates.default)
        undo.callback(close_figures)
        yield


@contextlib.contextmanager
def folder_of(files: list[Json]) -> Iterator[str]:
    home, folder = Path.cwd(), Path(tempfile.mkdtemp()).resolve()
    try:
        for file in files:
            path = (folder / file["name"]).resolve()
            if folder not in path.parents:
                raise ValueError(f"a data file cannot be named {file['name']!r}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file["text"].encode())
        os.chdir(folder)
        yield str(folder)
    finally:
        os.chdir(home)
        shutil.rmtree(folder, ignore_errors=True)
        sys.path_importer_cache.pop(str(folder), None)


def furnish(console: Console, folder: str, seed: int) -> Json:
    """Connects the interpreter to one run, and returns the run's namespace."""
    Console.current = console
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __file__="main.py")
    vars(builtins).update(input=console.input, display=console.display, exit=sys.exit, quit=sys.exit, __halt__=Halt)
    vars(sys).update(stdin=Reader(console), stdout=Writer(console, "stdout"), stderr=Writer(console, "stderr"))
    vars(sys).update(argv=["main.py"], path=[folder, *sys.path])
    vars(time).update(sleep=console.sleep)
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
    return vars(main)


def execute(source: str, name: str, namespace: Json) -> object:
    """Runs source, and returns the value of its last line if that is an expression."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:  # A bare \`except:\` must not catch Halt.
            passing = ast.ExceptHandler(ast.Name("__halt__", ast.Load()), None, [ast.Raise(None, None)])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(passing, node.handlers[0])))
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    body = compile(tree, name, "exec")
    value = compile(ast.Expression(last.value), name, "eval") if isinstance(last, ast.Expr) else None
    exec(body, namespace)
    return eval(value, namespace) if value else None


class BadCases(Exception):
    """The Evaluation section ran, but did not give test cases."""


def cases_in(source: str, namespace: Json) -> list[list[str]]:
    name = next((name for name in ("get_test_cases", "test_cases") if name in namespace), None)
    if name is None:
        raise BadCases("line 1: define test_cases or get_test_cases()")
    line = source[: max(source.find(name), 0)].count("\\n") + 1
    cases = namespace[name]() if callable(namespace[name]) else namespace[name]
    if not isinstance(cases, list | tuple | Iterator):
        raise BadCases(f"line {line}: {name} must give a list of cases, not {type(cases).__name__}")
    cases = list(cases)
    for number, case in enumerate(cases, 1):
        if not isinstance(case, list | tuple):
            raise BadCases(f"line {line}: case {number} must be a list of input() values, not {type(case).__name__}")
    texts = [[str(value) for value in case] for case in cases]
    if len(dumps(texts)) > MAX_OUTPUT:
        raise BadCases(f"line {line}: the cases are longer than {MAX_OUTPUT:,} characters")
    return texts


def explain(error: BaseException, name: str) -> str:
    if isinstance(error, BadCases):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    frames = traceback.StackSummary.from_list([frame for frame in report.stack if frame.filename == name][-MAX_FRAMES:])
    heading = ["Traceback (most recent call last):\\n"] if frames else []
    where, what = "".join(heading + frames.format()), "".join(report.format_exception_only())
    return (where[-MAX_ERROR:] + what[:MAX_ERROR]).rstrip()


def perform(job: Json, console: Console, namespace: Json) -> Json:
    execute(job.get("preload") or "", "preload.py", namespace)
    console.preloading = False
    with contextlib.suppress(SystemExit):
        value = execute(job["code"], "main.py", namespace)
        if describer(value):
            console.display(value)
    if job.get("cases"):
        return {"cases": cases_in(job["code"], namespace)}
    show_figures()
    return {}


def handle(request: str, send: Send) -> None:
    job = loads(request)
    console = Console(job, send)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import_pack(job["code"], job.get("preload") or "")
    console.post("started")
    try:
        with folder_of(job.get("files") or []) as folder, settings_restored(), modules_restored():
            namespace = furnish(console, folder, job.get("seed", 0))
            # A context of its own holds such settings as decimal's precision.
            ending = {"end": "finished", **contextvars.Context().run(perform, job, console, namespace)}
    except BaseException as error:
        ending = {"end": "error", "error": explain(error, "preload.py" if console.preloading else "main.py")}
    console.post("done", **(console.ending or ending))


def serve() -> None:
    """Takes jobs from standard input, a line each. Programs get neither real stream."""
    jobs, messages = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    for line in jobs:
        handle(line, lambda message: messages.write(message + "\\n"))


if __name__ == "__main__":
    serve()
`)}async function u(e){let t=[],r=Object.keys(e).map(e=>n+e),a={messageCallback(){},errorCallback:e=>t.push(e)};if(await s(e,()=>i.loadPackage(r,a)),t.length>0)throw Error(t.join(`
`))}addEventListener(`message`,async({data:e})=>{try{if(`job`in e)return a(e.job,r);await(`boot`in e?l(e.boot):u(e.install)),r(JSON.stringify({type:`ready`}))}catch(e){console.warn(e),r(JSON.stringify({type:`done`,error:`The program made Python itself stop. It may have used up the memory.`,stuck:!0}))}});