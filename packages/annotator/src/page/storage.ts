// Storage may be full or switched off, and then even naming `localStorage` throws. The tool goes on without it.
type Area = "localStorage" | "sessionStorage";

export function load<T>(key: string, area: Area = "localStorage"): T | null {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** `null` removes the key. Returns whether the change will outlast the page. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
