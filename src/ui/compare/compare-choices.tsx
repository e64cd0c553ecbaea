import { type JSX, useState } from 'react';
import type { TraceChoice } from '../../protocol/info.ts';
import type { Question } from '../state/page.ts';
import { compareChoices } from './open-runs.ts';

const ALL_OTHERS = -1;
/** More than this are seldom runs of one program, and might not fit in the tab. */
const MOST_AT_ONCE = 12;
const BASELINE_NAME = /before|old|base|ref|good|orig/i;

/** For the dialog that asks which of several traces to open. */
export function CompareChoices({
  choices,
  answer,
}: {
  choices: TraceChoice[];
  answer: Question['answer'];
}): JSX.Element {
  const [a, setA] = useState(
    Math.max(
      0,
      choices.findIndex(({ path }) => BASELINE_NAME.test(path)),
    ),
  );
  const offersAll = choices.length > 2 && choices.length <= MOST_AT_ONCE;
  const [picked, setB] = useState(offersAll ? ALL_OTHERS : 0);
  const b = picked === a ? (a + 1) % choices.length : picked;
  const options = choices.map(({ format, path }, at) => (
    <option key={`${format} ${path}`} value={at}>
      {path || format}
    </option>
  ));
  const others = choices.filter((_, at) => (b === ALL_OTHERS ? at !== a : at === b));
  return (
    <div className="actions compare-choices">
      <select className="button" aria-label="Run A" value={a} onChange={({ target }) => setA(Number(target.value))}>
        {options}
      </select>
      with
      <select className="button" aria-label="Run B" value={b} onChange={({ target }) => setB(Number(target.value))}>
        {offersAll && <option value={ALL_OTHERS}>all the others</option>}
        {options.filter((_, at) => at !== a)}
      </select>
      <span className="spring" />
      <button
        type="button"
        className="button primary"
        onClick={() => void compareChoices([choices[a], ...others], answer)}
      >
        Compare
      </button>
    </div>
  );
}
