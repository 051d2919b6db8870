import type { ReactNode } from "react";
import { focusTool } from "./use-keys.ts";

interface Props {
  /** The key that does the same. */
  hint?: string;
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  className?: string;
  onClick: () => void;
  children: ReactNode;
}

export function KeyButton({ hint, label, pressed, onClick, children, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={hint}
      title={label}
      {...rest}
      onClick={({ detail }) => {
        // After a click of the mouse, Enter keeps its meaning in the view and does not press this again.
        if (detail > 0) focusTool();
        onClick();
      }}
    >
      {children}
      {hint && <kbd aria-hidden data-key={hint} />}
    </button>
  );
}
