/** A form, and its fields under their labels. */

import type { ComponentChildren, InputHTMLAttributes } from "preact";

interface Props<Value> {
  label: string;
  value: Value;
  onValue: (value: Value) => void;
}

export function Form(props: { label: string; onSubmit: () => void; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class="fields" aria-label={props.label} onSubmit={submit}>
      {props.children}
    </form>
  );
}

type FieldProps = Omit<Props<string>, "value"> & InputHTMLAttributes;

export function Field({ label, onValue, ...rest }: FieldProps) {
  return (
    <label>
      {label}
      <input {...rest} onInput={(event) => onValue(event.currentTarget.value)} />
    </label>
  );
}

/** `options` has the words for each value. */
export function Choice(props: Props<string> & { options: Record<string, string> }) {
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={(event) => props.onValue(event.currentTarget.value)}>
        {Object.entries(props.options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Check({ label, value, onValue }: Props<boolean>) {
  return (
    <label class="check wide">
      <input type="checkbox" checked={value} onChange={() => onValue(!value)} />
      {label}
    </label>
  );
}
