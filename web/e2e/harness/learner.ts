import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

/** What a learner can see and do, in the words of the screen. */
export class Learner {
  readonly page: Page;
  readonly field: Locator;
  readonly preview: Locator;
  readonly lines: Locator;
  readonly replies: Locator;
  readonly streak: Locator;

  constructor(page: Page) {
    const messages = page.getByRole("log").getByRole("listitem");
    this.page = page;
    this.field = page.getByRole("textbox");
    this.preview = page.getByRole("region", { name: "Preview" });
    this.lines = messages.filter({ hasText: /^You wrote:/ });
    this.replies = messages.filter({ hasText: /^Meno says:/ });
    this.streak = page.getByRole("meter", { name: "Streak" });
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  link = (name: string | RegExp) => this.page.getByRole("link", { name, exact: true });
  heading = (name: string | RegExp) => this.page.getByRole("heading", { name });

  input = (label: string) => this.page.getByLabel(label, { exact: true });
  sees = (text: string | RegExp) => expect(this.page.getByText(text).first()).toBeVisible();

  /** Fills a form in by its labels, and presses its button. */
  async submit(button: string, values: Record<string, string> = {}) {
    for (const [label, value] of Object.entries(values)) await this.input(label).fill(value);
    await this.button(button).last().click();
  }

  async send(text: string) {
    await this.field.fill(text);
    await this.field.press("Enter");
  }

  async start(problem: string) {
    await this.page.goto("/");
    await this.send(problem);
    await expect(this.replies).toHaveCount(1);
  }

  /** Does something that takes a turn, and waits for the tutor's reply. */
  async turn(act: () => Promise<void>) {
    const before = await this.replies.count();
    await act();
    await expect(this.replies).toHaveCount(before + 1);
  }

  say = (text: string) => this.turn(() => this.send(text));
  choose = (name: string | RegExp) => this.turn(() => this.button(name).click());

  /** Holds the screen as it stands to WCAG 2.1 AA, and to the width of the window. */
  async audit() {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];
    // Axe cannot measure contrast over a background image, so the rules and squares are lifted.
    await this.setPaperPattern("none");
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().withTags(tags).analyze();
    await this.setPaperPattern("");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);

    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
  }

  private setPaperPattern(image: string) {
    return this.page.locator(".ruled, .squared").evaluateAll((papers, value) => {
      for (const paper of papers) paper.style.backgroundImage = value;
    }, image);
  }
}

/** The LaTeX of each piece of typeset maths within `scope`, read from its MathML. */
export const latex = (scope: Locator) => scope.locator("math annotation");
