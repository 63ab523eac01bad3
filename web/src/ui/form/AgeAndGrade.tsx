import { Field } from "./Field";

/** Two fields, named age and grade. Either may be left empty, which the server takes as 0. */
export function AgeAndGrade({ age = 0, grade = 0 }) {
  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <Field name="age" label="Age" type="number" min={3} max={120} defaultValue={age || ""} />
      <Field name="grade" label="Grade or year" type="number" min={1} max={16} defaultValue={grade || ""} />
    </div>
  );
}
