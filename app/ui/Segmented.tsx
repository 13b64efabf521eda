/** A choice of one among a few, side by side. They are radio buttons underneath. */
import { useId, type JSX } from 'react';
import './segmented.css';

interface Props<Value extends string> {
  label: string;
  /** The words for each value. */
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>(props: Props<Value>): JSX.Element {
  const { label, options, value, onChange } = props;
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => {
              onChange(option);
            }}
          />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
