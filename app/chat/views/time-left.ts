/** Such as "about 2 minutes left". It is rounded coarsely, so that it does not flicker. */
export function timeLeft(seconds: number | undefined): string {
  if (seconds === undefined) return 'working out the time left';
  if (seconds < 5) return 'a few seconds left';
  if (seconds < 55) return `about ${5 * Math.round(seconds / 5)} seconds left`;
  const minutes = Math.round(seconds / 60);
  return minutes === 1 ? 'about a minute left' : `about ${minutes} minutes left`;
}
