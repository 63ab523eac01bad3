// biome-ignore-all lint/suspicious/noArrayIndexKey: cells may repeat, and never move
import { Scroller } from "../ui/Scroller";
import type { Table } from "./types.ts";

export function DataTable({ table: { columns, rows, size } }: { table: Table }) {
  const [allRows, allColumns] = size;
  const omitted = [
    allRows > rows.length && `the first ${rows.length} of ${allRows.toLocaleString()} rows`,
    allColumns >= columns.length &&
      `the first ${columns.length - 1} of ${allColumns.toLocaleString()} columns`,
  ].filter(Boolean);

  return (
    <div className="my-2 whitespace-normal font-sans">
      <Scroller>
        <table className="figures w-auto whitespace-nowrap tabular-nums">
          <thead>
            <tr>
              {columns.map((name, column) => (
                <th key={column} scope="col">
                  {name || <span className="sr-only">Row</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr key={row}>
                <th scope="row">{name}</th>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {allRows === 0 && <p className="text-pencil">This table has no rows.</p>}
      {omitted.length > 0 && <p className="text-pencil">Showing {omitted.join(", and ")}.</p>}
    </div>
  );
}
