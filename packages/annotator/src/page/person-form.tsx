import { type ReactNode, useState } from "react";
import type { SessionRequest } from "../protocol.ts";
import { messageOf } from "./api.ts";

interface Props {
  action: string;
  focused?: boolean;
  hasArbiters?: boolean;
  onSubmit: (person: SessionRequest) => Promise<void>;
}

export function PersonForm({ action, focused = false, hasArbiters = true, onSubmit }: Props): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<SessionRequest["role"]>("annotator");
  const [problem, setProblem] = useState("");

  const submit = async (): Promise<void> => {
    try {
      await onSubmit({ name: name.trim(), role });
      setName("");
      setProblem("");
    } catch (error) {
      setProblem(messageOf(error));
    }
  };

  return (
    <form
      className="person-form"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <label>
        Name
        {/* biome-ignore lint/a11y/noAutofocus: at the entrance this field is all there is to do */}
        <input required autoFocus={focused} value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      {hasArbiters && (
        <label>
          Role
          <select value={role} onChange={({ target }) => setRole(target.value as SessionRequest["role"])}>
            <option value="annotator">Annotator</option>
            <option value="arbiter">Arbiter</option>
          </select>
        </label>
      )}
      <button type="submit" className="primary">
        {action}
      </button>
      {problem && (
        <p role="alert" className="bad">
          {problem}
        </p>
      )}
    </form>
  );
}
