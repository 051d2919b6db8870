import type { Memory, Point, reachPoint } from "./reach.ts";

/** An input of a form, as far as it says what belongs in it. */
export interface Field {
  type: string;
  /** Its name, label and the like, in lower case. */
  hint: string;
  placeholder: string;
  filled: boolean;
  maxLength: number;
  min: string;
  max: string;
}

// These work on the controls that `readControls` listed last.

/** Scrolls to a control and says where to click it. */
export function aimAt(key: string, reach: typeof reachPoint): (Point & { isField: boolean }) | null {
  const element = (globalThis as Memory).controls?.get(key);
  const point = element ? reach(element, true) : null;
  // A new tab would show the same page.
  element?.removeAttribute("target");
  return point && { ...point, isField: element?.matches("input:not([type=submit]), textarea") === true };
}

export function readFields(key: string): Field[] {
  const fields = ((globalThis as Memory).fields?.get(key) ?? []) as HTMLInputElement[];
  return fields.map((field, index) => {
    const label = field.labels?.[0]?.textContent ?? field.previousElementSibling?.textContent;
    const words = [
      field.name,
      field.id,
      field.getAttribute("autocomplete"),
      field.ariaLabel,
      label?.slice(0, 60),
    ];
    const inGroup = (other: HTMLInputElement): boolean => other.type === "radio" && other.name === field.name;
    // One radio button of each group is enough.
    const chosen = fields.some((other, at) => inGroup(other) && (other.checked || at < index));
    return {
      type: field.type,
      hint: [...words, field.placeholder].filter(Boolean).join(" ").toLowerCase(),
      placeholder: field.placeholder ?? "",
      filled:
        field.type === "radio" ? chosen : field.type === "checkbox" ? field.checked : field.value !== "",
      maxLength: field.maxLength ?? -1,
      min: field.min ?? "",
      max: field.max ?? "",
    };
  });
}

/** Puts the cursor in a field, over any text that it has. */
export function focusField(key: string, index: number): void {
  const field = (globalThis as Memory).fields?.get(key)?.[index];
  field?.focus({ preventScroll: true });
  if (field instanceof HTMLInputElement) field.select();
}
