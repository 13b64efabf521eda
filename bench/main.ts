/** The program behind `npm run bench`. Progress goes to standard error. */
import { readFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../common/errors';
import { MANIFEST_PATH, parseManifest } from '../models/weights/manifest';
import { PARTS, type PartName } from './parts';
import { table, type Row } from './report';
import { TURNS_TO_FILL } from './script';
import { Stage } from './stage';

interface Options {
  json?: true;
  only?: PartName[];
  runs: number;
  turns: number;
}

const NAMES = Object.keys(PARTS) as PartName[];

const atLeast = (least: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number, and at least ${least}.`);
};

const {
  json,
  only = NAMES,
  runs,
  turns,
} = new Command('npm run bench --')
  .description('Measures speed and memory in a real browser. See docs/speed.md.')
  .option('--json', 'print one JSON object in place of the table')
  .addOption(new Option('--only <parts...>', 'run only these parts').choices(NAMES))
  .option('--runs <count>', 'timed runs of each measure', atLeast(1), 9)
  .option('--turns <count>', "the long conversation's length", atLeast(TURNS_TO_FILL + 2), 500)
  .parse()
  .opts<Options>();

const manifest = parseManifest(await readFile(`dist/weights/${MANIFEST_PATH}`));
const { CHROME_PATH } = process.env;
if (!CHROME_PATH) throw new Error('There is no browser: start this with `npm run bench`.');
const stage = new Stage(CHROME_PATH);
const figures = {};
const rows: Row[] = [];
const failures: Partial<Record<PartName, string>> = {};

await stage.open();
for (const name of only) {
  const started = performance.now();
  try {
    const outcome = await PARTS[name]({ stage, manifest, runs, turns });
    Object.assign(figures, outcome.figures);
    rows.push(...outcome.rows);
    console.error(`${name}: done in ${Math.round((performance.now() - started) / 1000)} s`);
  } catch (error) {
    // The other parts' figures are still worth having.
    console.error(`${name}: failed. ${(failures[name] = messageOf(error))}`);
    process.exitCode = 1;
  }
}
stage.close();

const machine = {
  processor: cpus()[0]?.model,
  cores: availableParallelism(),
  chromium: stage.browserVersion,
};
const where = `${machine.processor ?? 'Unknown processor'}, ${machine.cores} cores, Chromium ${machine.chromium}`;
console.log(
  json
    ? JSON.stringify({ version: 1, machine, ...figures, failures })
    : `${where}\n\n${table(rows)}`,
);
