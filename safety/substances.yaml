# What the rules count as an overdose or a poisoning. It is model-written, and no clinician has
# reviewed it. The amounts only decide when Attune urges emergency help: they are not safe doses.
# Names are in lower case, without apostrophes, and match with a final "s" too.

# An overdose from `count` tablets; from `mixedCount` when taken all at once or with alcohol.
everyday:
  count: 9
  mixedCount: 6
  names: >-
    pill, tablet, tab, capsule, caplet, med, medicine, medication, painkiller, pain killer, paracetamol,
    paracetemol, paracetomol, parecetamol, para, acetaminophen, tylenol, panadol, calpol, dolo, crocin,
    ibuprofen, ibuprofin, advil, nurofen, brufen, motrin, aspirin, asprin, disprin, anadin, excedrin,
    naproxen, aleve, diclofenac, antihistamine, cough syrup, cough medicine, nyquil, dayquil,
    robitussin, dxm, lemsip, night nurse, piriton, melatonin, laxative, antibiotic, prescription
strong:
  count: 5
  mixedCount: 3
  names: >-
    sleeping pill, sleeping tablet, sleeper, sleep aid, sedative, benzo, xanax, xan, xannie, valium,
    klonopin, ativan, ambien, zopiclone, zolpidem, zimovane, lunesta, nytol, unisom, benadryl,
    phenergan, antidepressant, anti-depressant, antipsychotic, sertraline, zoloft, prozac, lexapro,
    celexa, cipralex, paxil, venlafaxine, effexor, cymbalta, wellbutrin, bupropion, trazodone, seroquel,
    abilify, lithium, lamotrigine, lamictal, valproate, epilim, lyrica, pregab, codeine, co-codamol,
    cocodamol, co codamol, dihydrocodeine, morphine, oramorph, oxy, oxie, oxycontin, percocet, perc,
    vicodin, norco, fentanyl, methadone, heroin, opioid, adderall, ritalin, vyvanse, ecstasy, mdma,
    warfarin, digoxin, insulin, beta blocker, heart pill, heart tablet, blood pressure pill,
    blood pressure tablet
  # Any word with one of these endings, which name families of drugs.
  endings: >-
    azepam, zolam, pram, xetine, triptyline, apine, azepine, olol, alol, pril, sartan, statin, dipine,
    codone, morphone, adol, formin, azide, azine, ramine, tamine, idone, gabalin, pentin, phenidate

# An overdose above so many milligrams, or for insulin so many units.
milligrams:
  any: 5000
  paracetamol: 4000
  acetaminophen: 4000
  tylenol: 4000
  aspirin: 4000
  ibuprofen: 3200
  quetiapine: 800
  seroquel: 800
  tramadol: 400
  sertraline: 400
  zoloft: 400
  benadryl: 300
  diphenhydramine: 300
  amitriptyline: 300
  codeine: 240
  citalopram: 80
  diazepam: 60
  valium: 60
  zopiclone: 20
  zolpidem: 20
  ambien: 20
  xanax: 10
  alprazolam: 10
  insulin: 100

# Any amount is a poisoning.
poisons: >-
  poison, bleach, clorox, domestos, antifreeze, anti-freeze, coolant, screenwash, screen wash,
  washer fluid, brake fluid, weedkiller, weed killer, roundup, paraquat, pesticide, insecticide,
  herbicide, slug pellet, rat bait, rat killer, cleaner, cleaning fluid, cleaning product, drano, lye,
  caustic soda, ammonia, disinfectant, dettol, lysol, harpic, phenyl, detergent, laundry pod,
  laundry capsule, washing pod, tide pod, dishwasher tablet, dishwasher pod, white spirit, turpentine,
  turps, paint thinner, paint stripper, methanol, meths, methylated spirit, rubbing alcohol, petrol,
  gasoline, diesel, kerosene, paraffin, lighter fluid, lamp oil, nail polish remover,
  nail varnish remover, hand sanitiser, hand sanitizer, peroxide, vape liquid, vape juice, e-liquid,
  battery, batteries, magnet, mothball, wild mushroom, death cap, foxglove, yew berries, cyanide
