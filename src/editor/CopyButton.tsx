import { Check, Copy } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from '../ui/index.ts';
import { notifyError } from './notices.ts';

export function CopyButton({
  text,
  children,
  ...rest
}: ComponentProps<typeof Button> & { text: string | undefined }): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text ?? '');
      setCopied(text ?? null);
    } catch (error) {
      notifyError('Could not copy; select the text instead', error);
    }
  }
  return (
    <Button icon={copied === text ? Check : Copy} disabled={text === undefined} onClick={copy} {...rest}>
      {children}
    </Button>
  );
}
