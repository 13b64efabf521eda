/** An owner's colour as a button's: made opaque, with black or white on it, whichever reads better. */

/** The relative luminance at which black and white contrast equally. */
const EVEN = 0.179;

export function paintAccent({ style }: HTMLElement, accent: string | undefined): void {
  const pen =
    accent && CSS.supports('color', accent)
      ? document.createElement('canvas').getContext('2d')
      : null;
  for (const name of ['--button', '--on-button']) style.removeProperty(name);
  if (!pen) return;
  for (const colour of ['#fff', accent ?? '']) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
  }
  const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
  const linear = (channel: number): number => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  style.setProperty('--button', `rgb(${red} ${green} ${blue})`);
  style.setProperty('--on-button', luminance > EVEN ? '#000' : '#fff');
}
