/** The page that opened this editor, as it named itself in the address. */
export interface Pairing {
  origin: string;
  token: string;
}

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1])$/;

/** It stays in the address, so that the editor pairs again when it is reloaded. */
export function pairingInAddress(): Pairing | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [origin, token] = [fields.get('page'), fields.get('token')];
  return origin && token && /^https?:\/\/[^/]+$/.test(origin) && URL.canParse(origin) ? { origin, token } : null;
}

/** Any site can open the editor, so only a page on this machine is paired with unasked. */
export const isOnThisMachine = ({ origin }: Pairing): boolean => LOOPBACK.test(new URL(origin).hostname);
