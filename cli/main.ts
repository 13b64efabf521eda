/** The `attune` command: its arguments, and how it ends. */
import { fileURLToPath } from 'node:url';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import type { Engine } from '../api/attune';
import { readConfig } from '../api/config-file';
import { largeFolder } from '../api/large';
import { InputError, messageOf, WeightsError } from '../common/errors';
import { FEELINGS } from '../common/labels';
import { jsonSchema } from '../hosting/json-schema';
import { version } from '../package.json';
import { MAX_PATIENCE_SECONDS, PROMPTS } from '../common/remote/endpoint';
import { RemoteError } from '../workers/writers/remote/failures';
import { COUNTRIES } from '../safety/lines';
import { classify } from './classify';
import { evaluate, SUITES, type EvaluateOptions, type Suite } from './evaluate';
import { exportSite, type ExportOptions } from './export-site';
import { remoteFrom, type RemoteFlags } from './remote';
import { reply, type ReplyOptions } from './reply';
import { classifyFile, type FileOptions } from './rows';
import { QUOTES } from './rows/records';
import { serve } from './serve';
import { tryPhrasings } from './try';
import { foldersFor, madeLarge, openEngine, type Folders } from './weights';

/** The bundle is `build/attune.js`, beside `dist/`. */
const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../dist', import.meta.url));

const CORPUS = fileURLToPath(new URL(/* @vite-ignore */ '../training/corpus', import.meta.url));

interface WithModels {
  models: string;
}

const SHIPPED = `${SITE}/weights`;
const foldersOf = ({ models }: WithModels): Promise<Folders> => foldersFor(models, SHIPPED);

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function encodingOption(what: string): Option {
  return new Option('--encoding <name>', `of ${what} with no byte order mark, such as windows-1252`)
    .default('utf-8')
    .argParser((label) => {
      const name = normalizeEncoding(label);
      // The standard gives this name to encodings that it refuses to decode.
      if (name && name !== 'replacement') return name;
      throw new InvalidArgumentError(
        'It must be an encoding that browsers know, such as windows-1252, windows-1251, macintosh or utf-16le.',
      );
    });
}

const configOption = (): Option =>
  new Option(
    '--config <file>',
    "YAML or JSON with an organisation's name, resources, lines and protocol",
  );

async function configuredEngine(options: WithModels & ExportOptions): Promise<Engine> {
  const { config, encoding } = options;
  return openEngine(
    await foldersOf(options),
    config === undefined ? undefined : await readConfig(config, encoding),
  );
}

const program = new Command('attune')
  .description('An empathetic chat companion that runs on this device.')
  .version(version);

function commandWithModels(name: string, description: string): Command {
  const models = new Option(
    '--models <folder>',
    "a weight folder, large for the large listener, or paper for Goel et al.'s pair",
  );
  return program
    .command(name)
    .description(description)
    .addOption(models.default(SHIPPED, 'the shipped weights'));
}

function commandWithRemote(name: string, description: string): Command {
  return commandWithModels(name, description)
    .option(
      '--endpoint <url>',
      "an OpenAI-compatible server's base URL; its key is ATTUNE_API_KEY, or OPENAI_API_KEY for OpenAI",
    )
    .option('--model <name>', 'the model on that server')
    .option(
      '--patience <seconds>',
      'how long it may send nothing (default: 60)',
      wholeNumber(1, MAX_PATIENCE_SECONDS),
    );
}

program
  .command('serve')
  .description('serve the built site, or an export, on loopback')
  .argument('[folder]', 'what export-site wrote')
  .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 4173)
  .option('--large', 'offer the large listener too, and make it first if need be', false)
  .action(async (folder: string | undefined, { port, large }: { port: number; large: boolean }) => {
    if (large && folder !== undefined)
      throw new InputError('An export is served as it is. Give --large to export-site.');
    if (large) await madeLarge(SHIPPED);
    await serve(folder ?? SITE, port, large ? largeFolder() : undefined);
  });

program
  .command('make-large')
  .description("make the large listener from its publisher's file")
  .option('--from <file>', 'the path or address of a copy of that model.safetensors')
  .action(async ({ from }: { from?: string }) => {
    await madeLarge(SHIPPED, from);
    console.log(`The large listener is in ${largeFolder()}.`);
  });

commandWithModels('export-site', 'write the static site, ready to upload')
  .argument('<folder>', 'where it goes')
  .addOption(configOption())
  .option('--large', 'offer the large listener too, and make it first if need be', false)
  .addOption(encodingOption('a config and protocol'))
  .action(async (folder: string, options: WithModels & ExportOptions) =>
    exportSite(SITE, folder, await foldersOf(options), options),
  );

commandWithModels('try', "say which of a config's resources each message would get")
  .argument('[messages...]', 'each in quotes (default: each line of standard input)')
  .addOption(configOption().makeOptionMandatory())
  .addOption(encodingOption('a config and input'))
  .action(async (messages: string[], options: WithModels & ExportOptions) =>
    tryPhrasings(await configuredEngine(options), messages, { ...options, json: false }),
  );

program
  .command('schema')
  .description("write the config's JSON Schema, for an editor")
  .action(() => {
    console.log(JSON.stringify(jsonSchema(), undefined, 2));
  });

commandWithModels(
  'classify',
  "read the feelings and the risk in a file's rows, or in each line of standard input",
)
  .argument('[file]', 'text, CSV, TSV or JSON Lines; - for such a file on standard input')
  .option(
    '--column <name>',
    'a column to read, by name or by number; repeat it for more (default: all that hold text)',
    (name, earlier: string[] | undefined) => [...(earlier ?? []), name],
  )
  .option('--gold <name>', 'score against the labels in this column')
  .option('--separator <text>', 'what parts the cells, or tab (default: found)', (text) =>
    text.replace(/^(?:tab|\\t)$/i, '\t'),
  )
  .addOption(
    new Option('--quotes <kind>', 'whether quotes enclose cells, or are part of the text').choices(
      QUOTES,
    ),
  )
  .option(
    '--header-line <number>',
    "the header's line, or 0 for none (default: found)",
    wholeNumber(0, 200),
  )
  .addOption(encodingOption('input'))
  .option('--out <file>', 'write here in place of standard output')
  .option(
    '--json',
    'write JSON Lines with every probability; with no file, read {"text": "…"} lines',
    false,
  )
  .action(async (file: string | undefined, options: WithModels & FileOptions) => {
    const engine = await openEngine(await foldersOf(options));
    const { column, gold, out, separator, quotes, headerLine } = options;
    const isForFile = (column ?? gold ?? out ?? separator ?? quotes ?? headerLine) !== undefined;
    await (file !== undefined || isForFile
      ? classifyFile(engine, file ?? '-', options)
      : classify(engine, options));
  });

commandWithRemote('reply', 'chat in the terminal')
  .option('--json', 'read {"messages": […]} lines, and write them with the replies', false)
  .addOption(configOption())
  .addOption(encodingOption('input'))
  .option('--seed <number>', 'give the same replies each time', wholeNumber(0, 2 ** 32 - 1))
  .addOption(new Option('--feeling <label>', 'answer as if to this feeling').choices(FEELINGS))
  .addOption(
    new Option(
      '--country <code>',
      'whose crisis line to offer (default: from the time zone)',
    ).choices(COUNTRIES),
  )
  .addOption(new Option('--prompt <name>', 'what it is sent (default: attune)').choices(PROMPTS))
  .action(async (options: WithModels & RemoteFlags & ReplyOptions & ExportOptions) => {
    const remote = remoteFrom(options);
    await reply(await configuredEngine(options), { ...options, remote });
  });

commandWithRemote(
  'evaluate',
  'measure the models, their replies, the safety gate, requests, or the prompts',
)
  .addArgument(
    new Argument('[suite]', 'what to measure').choices(Object.keys(SUITES)).default('models'),
  )
  .option(
    '--data <folder>',
    "all but requests: holds the publishers' empatheticdialogues/ and goemotions/",
  )
  .option('--limit <number>', 'take at most this many examples of each set', wholeNumber(1, 1e9))
  .addOption(new Option('--only <model>', 'models: measure one').choices(['reader', 'listener']))
  .option('--corpus <folder>', 'replies: the corpus, for its validation part', CORPUS)
  .option(
    '--judging <folder>',
    'replies, safety: where to write what a judge reads, and find the verdicts',
  )
  .option(
    '--beside <folders...>',
    "replies: other listeners' judging folders, to rate on the same sheet",
  )
  .option('--out <folder>', 'prompts: where the replies and the reports go', 'attune-prompts')
  .option('--concurrency <number>', 'prompts: requests at a time', wholeNumber(1, 64), 4)
  .option('--dry-run', 'prompts: count the requests, and send none', false)
  .option('--json', 'write the figures as one JSON object', false)
  .action(async (suite: Suite, options: WithModels & RemoteFlags & EvaluateOptions) => {
    const remote = remoteFrom(options);
    await evaluate(suite, await foldersOf(options), { ...options, remote });
  });

const EXAMPLES: Record<string, string[]> = {
  serve: ['serve --port 8000', 'serve site'],
  try: ['try --config attune.yaml "can I get an extension?"'],
  schema: ['schema > attune.schema.json'],
  'export-site': ['export-site site --config attune.yaml'],
  'make-large': ['make-large'],
  classify: [
    'classify survey.csv --out read.csv',
    'classify labelled.tsv --column text --gold label',
  ],
  reply: [
    'reply',
    'reply --models paper',
    'reply --endpoint http://localhost:8080/v1 --model NAME',
  ],
  evaluate: ['evaluate safety --data DIR'],
};
for (const command of [program, ...program.commands]) {
  const examples = EXAMPLES[command.name()] ?? Object.values(EXAMPLES).flat();
  command.addHelpText(
    'after',
    ['\nExamples:', ...examples.map((each) => `  attune ${each}`)].join('\n'),
  );
}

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
