/** leva in the editor's own tokens. */
export const LEVA_THEME = {
  colors: {
    elevation1: 'var(--line)',
    elevation2: 'var(--bg-1)',
    elevation3: 'var(--bg-3)',
    accent1: 'var(--line-strong)',
    accent2: '#3b82d6',
    accent3: 'var(--accent)',
    highlight1: 'var(--text-dim)',
    highlight2: 'var(--text-dim)',
    highlight3: 'var(--text)',
  },
  space: { md: '10px', rowGap: '3px', colGap: '6px' },
  fonts: { mono: 'var(--sans)', sans: 'var(--sans)' },
  fontSizes: { root: '11.5px' },
  sizes: { controlWidth: '61%', rowHeight: '21px', checkboxSize: '15px' },
};
