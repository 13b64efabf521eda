/** How the tests start Chromium. `npm test` sets CHROME_PATH. */

const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** Without a GPU, Chromium gives a software adapter with the flag and none without it. */
export const launchOptions = ({ webgpu }) => ({
  executablePath: process.env.CHROME_PATH,
  args: [...QUIET, webgpu ? '--enable-unsafe-webgpu' : '--disable-gpu'],
});
