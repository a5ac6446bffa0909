import { defaultKeymap, history, historyField, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { ShaderProblem } from '../../../engine/index.ts';
import { LANGUAGE_TITLES, LANGUAGES, type Language } from './languages.ts';

/** A pause this long sends the text to be compiled. */
const PAUSE_MS = 350;

const THEME = EditorView.theme(
  {
    '&': { height: '100%', border: '1px solid transparent', backgroundColor: 'var(--bg-0)' },
    '&.cm-focused': { outline: 'none', borderColor: 'var(--accent)' },
    '.cm-scroller': { font: '11px / 1.5 var(--mono)' },
    '.cm-content:focus-visible': { outline: 'none' },
    '.cm-gutters': { backgroundColor: 'var(--bg-0)', color: 'var(--text-dim)' },
    '.cm-lint-marker': { width: '0.8em', height: '0.8em' },
    '.cm-activeLine': { backgroundColor: 'rgb(255 255 255 / 4%)' },
    '.cm-panels, .cm-tooltip': { backgroundColor: 'var(--bg-2)' },
    '.cm-diagnostic': { maxWidth: '480px' },
  },
  { dark: true },
);

export function replaceText(view: EditorView, text: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}

/** A view of code that can be selected, searched and copied, and not changed. */
export function createReader(parent: HTMLElement, language: Language, label: string): EditorView {
  return new EditorView({
    parent,
    extensions: [
      [lineNumbers(), LANGUAGES[language], THEME, EditorState.readOnly.of(true)],
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ],
  });
}

/** CodeMirror's JSON for an editor: its text, selection and undo history. */
export interface SavedEditor {
  doc: string;
}

const SAVED_FIELDS = { history: historyField };

interface CodeViewOptions {
  parent: HTMLElement;
  language: Language;
  text: string;
  /** Restored, unless the text has changed since it was saved. */
  saved: SavedEditor | undefined;
  onType(text: string): void;
  onLeave(): void;
  onClose(editor: SavedEditor): void;
}

/** One CodeMirror editor. It commits what is typed to the scene at each pause, and at once when anything else might read it. */
export class CodeView {
  private readonly view: EditorView;
  private readonly options: CodeViewOptions;
  private readonly closed = new AbortController();
  private pause: ReturnType<typeof setTimeout> | undefined;
  /** The text that the scene holds. */
  private shared: string;

  constructor(options: CodeViewOptions) {
    const { parent, language, text, saved } = options;
    this.options = options;
    this.shared = text;
    const config = {
      doc: text,
      extensions: [
        [lineNumbers(), lintGutter(), highlightActiveLine(), bracketMatching(), indentOnInput(), history()],
        [LANGUAGES[language], THEME, EditorView.lineWrapping],
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.contentAttributes.of({
          'aria-label': LANGUAGE_TITLES[language],
          'aria-description': 'Tab indents. Press Escape, then Tab, to leave.',
          tabindex: '0',
        }),
        EditorView.updateListener.of(({ transactions }) => {
          if (!transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) return;
          clearTimeout(this.pause);
          this.pause = setTimeout(() => this.commit(), PAUSE_MS);
        }),
        EditorView.domEventObservers({
          blur: () => this.leave(),
          // Ctrl+S must save what has just been typed.
          keydown: ({ ctrlKey, metaKey }) => void ((ctrlKey || metaKey) && this.commit()),
        }),
      ],
    };
    const state = saved?.doc === text ? EditorState.fromJSON(saved, config, SAVED_FIELDS) : EditorState.create(config);
    this.view = new EditorView({ parent, state });
    // A reload by F5 neither blurs the editor nor waits for the pause.
    addEventListener('beforeunload', () => this.commit(), { signal: this.closed.signal });
  }

  /** Follows a change that came from elsewhere, such as an undo. */
  setText(text: string): void {
    if (text === this.shared) return;
    this.shared = text;
    replaceText(this.view, text);
  }

  /** Underlines the word that each problem points at, or its line if it points at the start. */
  setProblems(problems: readonly ShaderProblem[]): void {
    const { state } = this.view;
    const diagnostics = problems.map((problem) => {
      const from = this.positionOf(problem);
      const line = state.doc.lineAt(from);
      const to = from === line.from ? line.to : (state.wordAt(from)?.to ?? from);
      return { from, to, severity: 'error' as const, message: problem.message };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(problem: ShaderProblem): void {
    this.view.focus();
    this.view.dispatch({ selection: { anchor: this.positionOf(problem) }, scrollIntoView: true });
  }

  destroy(): void {
    this.closed.abort();
    this.leave();
    this.options.onClose(this.view.state.toJSON(SAVED_FIELDS));
    this.view.destroy();
  }

  /** The text may have become shorter since it was compiled. */
  private positionOf({ line, column }: ShaderProblem): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  }

  private commit(): void {
    if (this.pause === undefined) return;
    clearTimeout(this.pause);
    this.pause = undefined;
    const text = this.view.state.doc.toString();
    if (text === this.shared) return;
    this.shared = text;
    this.options.onType(text);
  }

  private leave(): void {
    this.commit();
    this.options.onLeave();
  }
}
