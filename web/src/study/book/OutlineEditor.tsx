import { useState } from "react";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Cancel, Opener } from "../../ui/Dialog";
import { Action } from "../../ui/form/Action";
import { Field } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, List } from "../../ui/Loaded";
import { Buttons, Section } from "../../ui/Sheet";
import { type Book, flatten } from "../api";

type Row = Schemas["LibraryOutlineRow"];

const atOnce = 100;

/** Each change is saved as it is made. */
export function OutlineEditor({ book, onDone }: { book: Book; onDone: () => void }) {
  const rows = flatten(book.outline);
  const [shown, setShown] = useState(atOnce);
  const splice = (from: number, replace: number, ...sections: Row[]) =>
    change(
      api.PUT("/api/v1/documents/{id}/outline", { ...byId(book.id), body: { from, replace, sections } }),
    );
  const add = (row: Row) => splice(rows.filter(({ page }) => page <= row.page).length, 0, row);

  return (
    <Section
      title="Edit the outline"
      note="Pages are counted from the file’s first. A section ends where the next begins."
    >
      <Buttons>
        <Opener name="Add a section" title="Add a section">
          {(close) => (
            <RowForm row={{ title: "", depth: 0, page: 1 }} pages={book.pages} save={add} close={close} />
          )}
        </Opener>
        <Cancel onClick={onDone}>Done</Cancel>
      </Buttons>
      <List>
        {rows.slice(0, shown).map((row, index) => (
          <Item
            key={row.id}
            buttons={
              <>
                <Opener name="Edit" label={`Edit ${row.title}`} title="Edit a section">
                  {(close) => (
                    <RowForm
                      row={row}
                      pages={book.pages}
                      save={(edited) => splice(index, 1, edited)}
                      close={close}
                    />
                  )}
                </Opener>
                <Action label={`Remove ${row.title}`} run={() => splice(index, 1)}>
                  Remove
                </Action>
              </>
            }
          >
            <p style={{ paddingLeft: `${Math.min(row.depth, 5)}rem` }}>
              {row.title} <span className="text-pencil text-sm">p. {row.page}</span>
            </p>
          </Item>
        ))}
      </List>
      {shown < rows.length && <Cancel onClick={() => setShown(shown + 5 * atOnce)}>Show more</Cancel>}
    </Section>
  );
}

type FormProps = { row: Row; pages: number; save: (row: Row) => Promise<unknown>; close: () => void };

function RowForm({ row, pages, save, close }: FormProps) {
  return (
    <Form
      action="Save"
      beside={<Cancel onClick={close} />}
      send={(value) =>
        save({
          id: row.id,
          title: value("title"),
          depth: Number(value("level")) - 1,
          page: Number(value("page")),
        }).then(close)
      }
    >
      <Field name="title" label="Title" required maxLength={200} defaultValue={row.title} />
      <Field
        name="page"
        label="First page"
        type="number"
        required
        min={1}
        max={pages}
        defaultValue={row.page}
      />
      <Field
        name="level"
        label="Level"
        help="1 for a chapter, 2 for a part of one."
        type="number"
        required
        min={1}
        max={17}
        defaultValue={row.depth + 1}
      />
    </Form>
  );
}
