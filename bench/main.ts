/** The program behind `npm run bench`. Progress goes to standard error. */
import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { openFolder } from '../api/folder';
import { messageOf } from '../common/errors';
import { once } from '../common/once';
import { PARTS, type PartName } from './parts';
import { ggufOf } from './peers/gguf';
import { table, type Row } from './report';
import { EARLY_TURN } from './script';
import { Stage } from './stage';

interface Options {
  json?: true;
  models: string;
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
  models,
  only = NAMES,
  runs,
  turns,
} = new Command('npm run bench --')
  .description('Measures speed and memory in a real browser. See docs/speed.md.')
  .option('--json', 'print one JSON object in place of the table')
  .option('--models <folder>', 'the weight folder to measure', 'dist/weights')
  .addOption(new Option('--only <parts...>', 'run only these parts').choices(NAMES))
  .option('--runs <count>', 'timed runs of each measure', atLeast(1), 9)
  .option('--turns <count>', "the long conversation's length", atLeast(EARLY_TURN), 500)
  .parse()
  .opts<Options>();

const source = await openFolder(models);
const { manifest } = source;
const { listener } = manifest;
const { CHROME_PATH } = process.env;
if (!CHROME_PATH) throw new Error('There is no browser: start this with `npm run bench`.');
const stage = new Stage(CHROME_PATH);
const figures = {};
const rows: Row[] = [];
const failures: Partial<Record<PartName, string>> = {};

await stage.open(
  models,
  listener.architecture === 'decoder' ? once(() => ggufOf(source, listener)) : undefined,
);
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
