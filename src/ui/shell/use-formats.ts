import { useEffect, useState } from 'react';
import type { FormatList } from '../../protocol/formats.ts';
import { ownEngine } from '../state/opening.ts';
import { report } from '../state/page.ts';

/** Empty until the engine has answered. It is not started for this unless `isNeeded`. */
export function useFormats(isNeeded = true): FormatList {
  const [formats, setFormats] = useState<FormatList>({ read: [], written: [] });
  useEffect(() => {
    if (isNeeded) ownEngine().formats().then(setFormats, report);
  }, [isNeeded]);
  return formats;
}
