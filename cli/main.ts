/** The `attune` command: its arguments, and how it ends. */
import { fileURLToPath } from 'node:url';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { InputError, messageOf, WeightsError } from '../models/errors';
import { FEELINGS } from '../models/labels';
import { version } from '../package.json';
import { MAX_PATIENCE_SECONDS, PROMPTS } from '../workers/remote/endpoint';
import { RemoteError } from '../workers/remote/failures';
import { COUNTRIES, guessCountry } from '../workers/safety/lines';
import { classify } from './classify';
import { openFolder, openRuntime } from './engine';
import { evaluate, SUITES, type EvaluateOptions, type Suite } from './evaluate';
import { remoteFrom, type RemoteFlags } from './remote';
import { reply, type ReplyOptions } from './reply';
import { serve } from './serve';

/** The bundle is `build/attune.js`, beside `dist/`. */
const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../dist', import.meta.url));

const CORPUS = fileURLToPath(new URL(/* @vite-ignore */ '../training/corpus', import.meta.url));
const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();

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

function commandWithRemote(name: string, description: string): Command {
  return commandWithModels(name, description)
    .option('--endpoint <url>', "an OpenAI-compatible server's base URL; its key is OPENAI_API_KEY")
    .option('--model <name>', 'the model on that server')
    .option(
      '--patience <seconds>',
      'how long it may send nothing (default: 60)',
      wholeNumber(1, MAX_PATIENCE_SECONDS),
    );
}

program
  .command('serve')
  .description('serve the built site on loopback')
  .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 4173)
  .action(({ port }: { port: number }) => serve(SITE, port));

commandWithModels('classify', 'read the feelings and the risk in each line of standard input')
  .option('--json', 'read {"text": "…"} lines, and write every probability', false)
  .action(async (options: WithModels & { json: boolean }) => {
    await classify(openRuntime(await openFolder(options.models)), options);
  });

commandWithRemote('reply', 'chat in the terminal')
  .option('--json', 'read {"messages": […]} lines, and write them with the replies', false)
  .option('--seed <number>', 'give the same replies each time', wholeNumber(0, 2 ** 32 - 1))
  .addOption(new Option('--feeling <label>', 'answer as if to this feeling').choices(FEELINGS))
  .addOption(
    new Option('--country <code>', 'whose crisis line to offer')
      .choices(COUNTRIES)
      .default(guessCountry(timeZone, [locale]), 'from the time zone and the language'),
  )
  .addOption(new Option('--prompt <name>', 'what it is sent (default: attune)').choices(PROMPTS))
  .action(async (options: WithModels & RemoteFlags & ReplyOptions) => {
    const remote = remoteFrom(options);
    await reply(openRuntime(await openFolder(options.models)), { ...options, remote });
  });

commandWithRemote('evaluate', 'measure the models, their replies, the safety gate, or the prompts')
  .addArgument(
    new Argument('[suite]', 'what to measure').choices(Object.keys(SUITES)).default('models'),
  )
  .requiredOption('--data <folder>', 'holds empathetic-dialogues/, goemotions/, peers/ and safety/')
  .option('--limit <number>', 'take at most this many examples of each set', wholeNumber(1, 1e9))
  .addOption(new Option('--only <model>', 'models: measure one').choices(['reader', 'listener']))
  .option('--corpus <folder>', 'replies: the corpus, for its validation part', CORPUS)
  .option('--judging <folder>', 'replies: where to write the blind sheets and read the verdicts')
  .option('--out <folder>', 'prompts: where the replies and the reports go', 'attune-prompts')
  .option('--concurrency <number>', 'prompts: requests at a time', wholeNumber(1, 64), 4)
  .option('--dry-run', 'prompts: count the requests, and send none', false)
  .option('--json', 'write the figures as one JSON object', false)
  .action(async (suite: Suite, options: WithModels & RemoteFlags & EvaluateOptions) => {
    const remote = remoteFrom(options);
    await evaluate(suite, await openFolder(options.models), { ...options, remote });
  });

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(); // whatever was reading has seen enough
});

try {
  await program.parseAsync();
} catch (error) {
  if (![InputError, RemoteError, WeightsError].some((known) => error instanceof known)) throw error;
  program.error(`attune: ${messageOf(error)}`);
}
