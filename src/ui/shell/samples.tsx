import { type JSX, useEffect, useState } from 'react';
import { openAddresses } from '../share/links.ts';
import { servedTrace } from '../share/served-page.ts';
import { openHandle } from '../state/opening.ts';

interface Sample {
  file: string;
  title: string;
  description: string;
}

/** A page that was opened from disk, or copied without its samples, has none. */
async function fetchSamples(): Promise<Sample[]> {
  if (!location.protocol.startsWith('http')) return [];
  const list: unknown = await (await fetch('samples/index.json')).json();
  return Array.isArray(list) ? list : [];
}

/** The traces that the start page offers: the server's own, if it has one, and the samples. */
export function Samples(): JSX.Element {
  const [samples, setSamples] = useState<Sample[]>([]);
  const [served] = useState(servedTrace);
  useEffect(() => {
    fetchSamples().then(setSamples, () => setSamples([]));
  }, []);
  return (
    <>
      {served && (
        <button type="button" className="link served" onClick={() => openHandle(served)}>
          Show the trace that rankline view was started with
        </button>
      )}
      {samples.length > 0 && (
        <section className="samples">
          <h2 className="caption">Or try a sample</h2>
          <ul>
            {samples.map(({ file, title, description }) => (
              <li key={file}>
                <button type="button" onClick={() => openAddresses([`samples/${file}`])}>
                  <strong>{title}</strong>
                  <span className="quiet">{description}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
