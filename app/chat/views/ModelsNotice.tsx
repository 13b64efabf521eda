/** Says how the models are doing, whenever that is anything but well. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import type { Progress } from '../../../workers/wire';
import { BRAND_NAME } from '../../ui/Brand';
import { Icon } from '../../ui/Icon';
import { IS_WIDGET } from '../../widget/embedding';
import { allowDownload, loadModels, modelsStore, readerStore } from '../models';
import { timeLeft } from './time-left';

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

const WORKS = `Help in a crisis ${IS_WIDGET ? 'works' : 'and the journal work'} already.`;

function stateOf({ loadedBytes, totalBytes, secondsLeft, retrying }: Progress): string {
  if (retrying) return 'interrupted, trying again';
  if (loadedBytes === totalBytes) return 'nearly there';
  return secondsLeft === undefined ? '' : timeLeft(secondsLeft);
}

function Loading({ progress }: { progress: Progress | undefined }): JSX.Element {
  const { readsFeelings } = useStore(readerStore);
  const { loadedBytes = 0, totalBytes = 1 } = progress ?? {};
  // Models that are already on the device load too quickly to have a speed, and need no explaining.
  const isLong = progress?.secondsLeft !== undefined || progress?.retrying;
  const amount = `${megabytes(loadedBytes)} of ${megabytes(totalBytes)} MB${readsFeelings ? ', only this once' : ', then the listener'}.`;
  return (
    <div className={isLong ? 'loading download' : 'loading'}>
      <p className="heading">
        <strong>
          {!isLong
            ? 'Getting ready…'
            : readsFeelings
              ? 'The listener is on its way'
              : 'Getting ready'}
        </strong>
        <span>{progress && stateOf(progress)}</span>
      </p>
      <progress aria-label="Loading the models" max={totalBytes} value={loadedBytes} />
      {isLong && (
        <p className="detail">
          {`${amount} Write now if you like: it will answer when it is here. ${readsFeelings ? WORKS : '“Get help now” works already.'}`}
        </p>
      )}
    </div>
  );
}

function Asking({ bytes }: { bytes: number }): JSX.Element {
  return (
    <div className="download" role="status">
      <p>
        <strong>Waiting for Wi-Fi</strong>
      </p>
      <p>
        {`To reply, ${BRAND_NAME} needs to download ${megabytes(bytes)} MB, once, and you seem to be on mobile data. ${WORKS}`}
      </p>
      <button className="outlined" onClick={() => void allowDownload()}>
        <Icon name="download" />
        Download now
      </button>
    </div>
  );
}

function Problem({ text, action }: { text: string; action: string }): JSX.Element {
  return (
    <div className="notice problem" role="alert">
      <p>{text}</p>
      <button className="solid" onClick={() => void loadModels()}>
        {action}
      </button>
    </div>
  );
}

export function ModelsNotice(): JSX.Element | null {
  const models = useStore(modelsStore);
  switch (models.phase) {
    case 'loading':
      return <Loading progress={models.progress} />;
    case 'asking':
      return <Asking bytes={models.bytes} />;
    case 'failed':
      return (
        <Problem
          text={`${BRAND_NAME} can't reply yet. ${models.message} If you need someone now, choose “Get help now”.`}
          action="Load again"
        />
      );
    case 'held':
      return (
        <Problem
          text={`${BRAND_NAME} was closed twice while starting, perhaps for lack of memory. You can read and write here without the models. Closing other tabs may help them load.`}
          action="Load the models"
        />
      );
    case 'ready':
      return models.status.cached || IS_WIDGET ? null : (
        <p className="notice" role="status">
          This browser would not keep the models, so they will download again next time.
        </p>
      );
  }
}
