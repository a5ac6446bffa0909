import { type ReactNode, useEffect, useState } from 'react';
import { imageBlob } from '../../session/decodeImage.ts';

/** What the reporter's own page drew. */
export function PagePicture({ bytes }: { bytes: Uint8Array }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(imageBlob({ type: 'image/png', name: '', bytes }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [bytes]);
  return (
    <>
      <h3>The page’s own picture</h3>
      <img className="report-page-picture" src={url} alt="What the page drew" />
    </>
  );
}
