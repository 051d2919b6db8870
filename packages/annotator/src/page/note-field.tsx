import { type ReactNode, useRef } from "react";
import { focusTool, useKeys } from "./use-keys.ts";

interface Props {
  label: string;
  value: string;
  disabled?: boolean;
  onChange: (note: string) => void;
}

export function NoteField({ label, value, disabled = false, onChange }: Props): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useKeys({
    n: () => {
      field.current?.focus();
      field.current?.setSelectionRange(value.length, value.length);
    },
  });
  return (
    <textarea
      ref={field}
      className="note"
      aria-label={label}
      placeholder={disabled ? "" : `${label}: press n`}
      dir="auto"
      rows={2}
      maxLength={10_000}
      value={value}
      disabled={disabled}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        const ends = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
        if (!ends || event.nativeEvent.isComposing) return;
        event.preventDefault();
        focusTool();
      }}
    />
  );
}
