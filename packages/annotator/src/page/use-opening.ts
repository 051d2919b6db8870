import { useEffect, useState } from "react";
import type { Opening } from "../protocol.ts";
import { call, messageOf } from "./api.ts";

/** Lets someone page through the tasks without starting each app on the way. */
const SETTLE_MS = 80;

interface Opened {
  opening: Opening | null;
  problem: string;
  reset: () => void;
}

/** Starts the task's app: again on a reset, and when the server is back, since its openings died with it. */
export function useOpening(token: string, task: string, online: boolean): Opened {
  const [state, setState] = useState<Omit<Opened, "reset">>({ opening: null, problem: "" });
  const [resets, setResets] = useState(0);

  useEffect(() => {
    if (!online) return;
    let wanted = true;
    setState({ opening: null, problem: "" });
    const timer = setTimeout(async () => {
      const next = await call<Opening>(token, "POST", "open", { task }).then(
        (opening) => ({ opening, problem: "" }),
        (error: unknown) => ({ opening: null, problem: messageOf(error) }),
      );
      if (wanted) setState(next);
    }, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [token, task, online, resets]);

  return { ...state, reset: () => setResets(resets + 1) };
}
