/** Node 20 has no relaxed SIMD, so that build of the CPU's kernels is held to PyTorch here. */
import { openCpu } from '../../models/ops/cpu';
import { describeParity } from '../engine/parity';

await describeParity(await openCpu());
