/** Collects what is wrong with a cluster's props, so that one error can name all of it. */
export class Problems {
  public readonly errors: string[] = [];
  public readonly warnings: string[] = [];

  /** Records a mistake. `message` gives the value and the remedy. */
  public error(path: string, message: string): void {
    this.errors.push(`${path}: ${message}`);
  }

  /** Records something that works today and deserves a second look. */
  public warn(path: string, message: string): void {
    this.warnings.push(`${path}: ${message}`);
  }

  /** Throws one error that lists every mistake under `title`, if there is any. */
  public throwIfAny(title: string): void {
    if (this.errors.length > 0) {
      throw new Error([`${title}:`, ...this.errors].join('\n  '));
    }
  }
}
