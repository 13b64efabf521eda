/** The `attune` command: its arguments, and how it ends. */
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError, WeightsError } from '../models/errors';
import { FEELINGS } from '../models/labels';
import { version } from '../package.json';
import { classify } from './classify';
import { openFolder, openRuntime } from './engine';
import { evaluate, type EvaluateOptions } from './evaluate';
import { reply, type ReplyOptions } from './reply';
import { serve } from './serve';

/** The bundle is `build/attune.js`, beside `dist/`. */
const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../dist', import.meta.url));

interface WithModels {
  models: string;
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

const program = new Command('attune')
  .description('An empathetic chat companion that runs on this device.')
  .version(version);

function commandWithModels(name: string, description: string): Command {
  const models = new Option('--models <folder>', 'a weight folder');
  return program
    .command(name)
    .description(description)
    .addOption(models.default(`${SITE}/weights`, 'the shipped weights'));
}

program
  .command('serve')
  .description('serve the built site on loopback')
  .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 4173)
  .action(({ port }: { port: number }) => serve(SITE, port));

commandWithModels('classify', 'read the feelings in each line of standard input')
  .option('--json', 'read {"text": "…"} lines, and write every probability', false)
  .action(async (options: WithModels & { json: boolean }) => {
    await classify(openRuntime(await openFolder(options.models)), options);
  });

commandWithModels('reply', 'chat in the terminal')
  .option('--json', 'read {"messages": […]} lines, and write them with the replies', false)
  .option('--seed <number>', 'give the same replies each time', wholeNumber(0, 2 ** 32 - 1))
  .addOption(new Option('--feeling <label>', 'answer as if to this feeling').choices(FEELINGS))
  .action(async (options: WithModels & ReplyOptions) => {
    await reply(openRuntime(await openFolder(options.models)), options);
  });

commandWithModels('evaluate', 'measure the models on the official test splits')
  .requiredOption('--data <folder>', 'holds empathetic-dialogues/ and goemotions/')
  .option('--limit <number>', 'take at most this many examples of each set', wholeNumber(1, 1e9))
  .addOption(new Option('--only <model>', 'measure one model').choices(['reader', 'listener']))
  .option('--json', 'write the figures as one JSON object', false)
  .action(async (options: WithModels & EvaluateOptions) => {
    await evaluate(await openFolder(options.models), options);
  });

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(); // whatever was reading has seen enough
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof WeightsError)) throw error;
  program.error(`attune: ${error.message}`);
}
