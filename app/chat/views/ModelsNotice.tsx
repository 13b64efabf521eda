/** Says how the models are doing, whenever that is anything but well. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import type { Progress } from '../../../workers/wire';
import { allowDownload, loadModels, modelsStore } from '../models';
import { timeLeft } from './time-left';

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

function describe({ loadedBytes, totalBytes, secondsLeft, retrying }: Progress): string {
  if (retrying) return 'the download was interrupted, trying again';
  if (loadedBytes === totalBytes) return 'nearly there';
  const amount = `${megabytes(loadedBytes)} of ${megabytes(totalBytes)} MB`;
  return secondsLeft === undefined ? amount : `${amount}, ${timeLeft(secondsLeft)}`;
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
      return (
        <div className="loading">
          <p>Getting ready{models.progress ? `: ${describe(models.progress)}` : '…'}</p>
          <progress
            aria-label="Loading the models"
            max={models.progress?.totalBytes ?? 1}
            value={models.progress?.loadedBytes ?? 0}
          />
        </div>
      );
    case 'asking':
      return (
        <div className="notice" role="status">
          <p>
            To write replies, Attune needs to download {megabytes(models.bytes)} MB, once. You seem
            to be on mobile data, so it will wait for Wi-Fi. Help in a crisis already works.
          </p>
          <button className="solid" onClick={() => void allowDownload()}>
            Download now
          </button>
        </div>
      );
    case 'failed':
      return (
        <Problem
          text={`Attune can't reply yet. ${models.message} If you need someone now, choose “Get help now”.`}
          action="Load again"
        />
      );
    case 'held':
      return (
        <Problem
          text="Attune was closed twice while starting, perhaps for lack of memory. You can read and write here without the models. Closing other tabs may help them load."
          action="Load the models"
        />
      );
    case 'ready':
      return models.status.cached ? null : (
        <p className="notice" role="status">
          This browser had no room to keep the models, so they will download again next time.
        </p>
      );
  }
}
