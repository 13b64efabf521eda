/** The writers that send nothing. Any other, a new one too, is taken to use the network. */
const ON_DEVICE = ['listener', 'paper'];

export const staysOnDevice = ({ kind }: { kind: string }): boolean => ON_DEVICE.includes(kind);
