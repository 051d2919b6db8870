import { type ReactNode, useCallback, useEffect, useState } from "react";
import { Entrance } from "./entrance.tsx";
import { findToken, keepToken } from "./token.ts";
import { Workplace } from "./workplace.tsx";

export function App(): ReactNode {
  const [token, setToken] = useState(findToken);
  const [reason, setReason] = useState("");

  useEffect(() => {
    // A link pasted into an open tab does not load the page again.
    const onLink = (): void => setToken(findToken());
    addEventListener("hashchange", onLink);
    return () => removeEventListener("hashchange", onLink);
  }, []);

  const enter = (next: string): void => {
    keepToken(next);
    setToken(next);
  };
  const leave = useCallback((why: string): void => {
    keepToken(null);
    setToken(null);
    setReason(why);
  }, []);

  if (token === null) return <Entrance reason={reason} onEnter={enter} />;
  return <Workplace key={token} token={token} onLeave={leave} />;
}
