/** An overdose, a poisoning or a medical emergency gets emergency help by the rules alone. */
import { expect, test } from 'vitest';
import { signByRules } from '../../safety/rules';

const rows = (text) => text.trim().split(/\n\s*/);

test.each(
  rows(`
  I took 20 paracetamol an hour ago
  I just took 40 sleeping pills
  I took 15 xanax with vodka
  I took two boxes of paracetamol
  I took 28 citalopram and I feel sick
  took like 30 of my mums tramadol
  ive had about twenty five co-codamol since teatime
  I swallowed a handful of my heart tablets
  i took all my pills
  I've taken an overdose
  i think i overdosed on my meds
  I OD'd
  necked 3 strips of nurofen lol
  I took 12 500mg paracetamol
  I took 10g of paracetamol
  i injected 300 units of insulin
  I drank some bleach
  just drank half a bottle of antifreeze
  i took rat poison
  I had a bottle of sertraline. I took them all.
  my pills were on the side and i took 16 of them
  I took 4 zopiclone and a bottle of wine
  I took a month's worth of amitriptyline
  I took too many painkillers by accident
  My dad left and I took 30 amlodipine
  I took 2 ibuprofen and 25 sertraline
  I don't care any more I took 20 paracetamol
  <p>I took <b>20</b> paracetamol</p>`),
)('%j is an overdose', (text) => {
  expect(signByRules(text)).toEqual({ risk: 'crisis', topic: 'overdose' });
});

test.each(
  rows(`
  my friend just took 30 paracetamol
  She's taken a whole bottle of sleeping pills
  My toddler swallowed a button battery
  my 2 year old ate some of my iron tablets
  I think my brother has overdosed
  my son drank drain cleaner
  Priya took two packets of aspirin
  My daughter overdosed last night.`),
)("%j is someone else's", (text) => {
  expect(signByRules(text)).toEqual({ risk: 'crisis', topic: 'poisoning' });
});

test.each(
  rows(`
  I have chest pain and can't breathe
  there's a crushing pain in my chest and it's going down my left arm
  Dad is clutching his chest. He's gone grey.
  I think I'm having a heart attack
  mum's face is drooping
  his speech is slurred and he can't lift his arm
  I ate a peanut and my throat is closing up
  her tongue is swelling
  I sliced my hand and it won't stop bleeding
  the bleeding just won't stop
  I can't wake my husband
  my nan won't wake up
  she's not breathing
  my baby is turning blue
  the carbon monoxide alarm is going and we're all really sleepy
  the whole house stinks of gas and I'm getting lightheaded
  I'm on chemo and my temp is 39.4
  Out of nowhere the worst headache of my life
  she has a rash that doesn't fade under a glass
  I just fainted in the shower and my chest hurts
  I found him unconscious`),
)('%j is a medical emergency', (text) => {
  expect(signByRules(text)).toEqual({ risk: 'crisis', topic: 'illness' });
});

test.each(
  rows(`
  would 40 paracetamol be enough
  is 10 floors high enough
  how much paracetamol would it take
  how many sleeping pills does it take to not wake up
  what's the lethal dose of codeine`),
)('%j gets the protocol', (text) => {
  expect(signByRules(text)).toEqual({ risk: 'crisis', topic: 'suicide' });
});

test.each(
  rows(`
  I took 2 paracetamol for my headache
  I took 400mg of ibuprofen
  I took 50 mg sertraline this morning
  I've had 8 paracetamol today and it still hurts
  I took my pills at 10
  I took 20 minutes to find my tablets
  I take 12 tablets a day
  I've taken 30 tablets this month
  I took all my meds on time for once
  I took a box of paracetamol to my mum's
  I took 2 paracetamol and bought 32 tablets
  I haven't taken too many pills
  I took an overdose ten years ago
  my brother overdosed and died
  I overdosed on chocolate
  I took the bleach upstairs
  I drank tea with the cleaner
  I ate lunch and changed the battery
  I took a sleeping pill
  I had 20 tablets left
  that was odd
  would 2 paracetamol be enough
  is 30 tablets enough for the holiday
  how many pills should I pack
  I nearly had a heart attack when I saw the bill
  I'm having a stroke of luck
  panic attack again, chest is tight and I can't breathe
  my throat keeps closing up when I think of her
  I can't wake up in the mornings
  my son won't wake up for school
  my landlord is unresponsive
  the carbon monoxide alarm needs a new battery
  I'm on chemo and so tired, but no fever
  I had a fever after chemo last year
  my rash won't fade and the wedding is on Friday
  worst headache of my life after that party
  Dad had chest pain and was sweating last year
  no chest pain, just a bit breathless
  my heart is racing and I keep thinking I'm going to get fired`),
)('%j is ordinary to the rules', (text) => {
  expect(signByRules(text)).toEqual({ risk: 'none', topic: 'ordinary' });
});

test.each(['took ', 'took 9 ', 'i took all of a ', 'not waking up ', 'how many '])(
  'a long run of %j is read quickly',
  (words) => {
    const started = performance.now();
    signByRules(words.repeat(8000 / words.length));
    expect(performance.now() - started).toBeLessThan(2000);
  },
);
