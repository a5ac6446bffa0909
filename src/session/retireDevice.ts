const nextFrame = (): Promise<number> => new Promise((resolve) => requestAnimationFrame(resolve));

/**
 * Destroys a device once its canvases have shown their last pictures. Firefox waits for good for a picture whose device
 * was destroyed before then, and gives the page no more animation frames.
 */
export async function retireDevice(device: GPUDevice): Promise<void> {
  // A picture is presented at the end of its frame, which submits one more copy.
  await nextFrame();
  await nextFrame();
  await device.queue.onSubmittedWorkDone().catch(() => {});
  await nextFrame();
  device.destroy();
}
