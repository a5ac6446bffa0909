/** Changes to the page's objects that can all be taken back. */
export class Overrides {
  private readonly undos: (() => void)[] = [];

  set<Owner extends object, Key extends keyof Owner>(owner: Owner, key: Key, value: Owner[Key]): void {
    const before = owner[key];
    if (before === value) return;
    owner[key] = value;
    this.onRestore(() => {
      owner[key] = before;
    });
  }

  onRestore(undo: () => void): void {
    this.undos.push(undo);
  }

  readonly restore = (): void => {
    for (const undo of this.undos.splice(0).reverse()) undo();
  };
}
