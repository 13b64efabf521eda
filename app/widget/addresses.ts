/** What an owner may give as a link. Both sides of the frame check it. */

export const isWebAddress = (value: string): boolean =>
  /^https?:\/\//.test(value) && URL.canParse(value);

export const isPhoneNumber = (value: string): boolean => /^\+?[\d ().-]{3,}$/.test(value);
