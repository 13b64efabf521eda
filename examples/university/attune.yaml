# A made-up university's config. `docs/hosting.md` explains each field.
organisation: Example University
name: Harbour
logo: logo.svg
colour: '#5b3a8c'
greeting: What would you like to talk about?
country: UK
timeZone: Europe/London
privacyUrl: https://www.university.example/privacy
remoteModels: false

lines:
  - name: Campus Security
    purpose: emergency
    call: '01632 960 999'
  - name: Student Support
    purpose: crisis
    call: '01632 960 123'
    hours: [Mon-Fri 9:00-17:00]
    closed: [24 December to 2 January, 2027-03-26]
  - name: Nightline
    purpose: listening
    about: Run by students, who listen and don't judge.
    text: '07700 900 456'
    chat: https://nightline.university.example
    hours: [Mon-Sun 20:00-8:00]
    closed: [2027-06-12 to 2027-09-19]
  - name: Students' Union Advice
    purpose: advice
    email: advice@university.example

resources:
  - name: Counselling
    about: Book free, confidential sessions with a university counsellor.
    link: https://www.university.example/counselling
    examples:
      - How do I book a counsellor?
      - Does the university offer therapy?
      - I'd like to see someone about my mental health
      - I think I need professional help
      - Can I get an appointment with the wellbeing team?
      - How long is the waiting list for counselling?
      - I want to talk to a therapist
      - Can I be referred for my depression or anxiety?
      - Could I have regular sessions with a psychologist?
      - Is there CBT or a support group?
      - I need councelling
      - Is there bereavement counselling?
      - Who do I speak to at uni about feeling low?
  - name: Money advice
    about: Help with budgeting, debt and student finance, and a hardship fund for emergencies.
    link: https://www.university.example/money
    examples:
      - Is there a hardship fund?
      - I've run out of money and can't afford food
      - My student loan hasn't been paid
      - Who can help me with debt and my overdraft?
      - I can't pay my rent or my tuition fees
      - Are there any bursaries or grants?
      - I'm broke until my next loan payment
      - I'm skint and behind on my bills
      - Is there a food bank or food vouchers?
      - I owe money on a credit card and a payday loan
      - Can I apply for a scholarship?
      - I need help with budgeting
      - Student finance has stopped my funding
      - I only have a few pounds left in my bank account
  - name: Extensions
    about: Ask for more time on coursework, or for illness or other circumstances to be taken into account.
    link: https://www.university.example/extensions
    examples:
      - How do I get an extension?
      - I'm not going to finish my essay by the deadline
      - Can I hand in my assignment late?
      - How do I apply for mitigating circumstances?
      - I was ill and missed my exam
      - I need more time for my dissertation
      - Can my deadline be pushed back?
      - I can't submit my coursework on time
      - How do I claim extenuating circumstances?
      - Can I defer an exam or resit it?
      - My report is due tomorrow and I've been off sick
      - What's the penalty for a late submission?
      - Could I have another week for this module's assessment?
  - name: Housing advice
    about: Help with halls, landlords, contracts and finding somewhere to live.
    link: https://www.university.example/housing
    examples:
      - My landlord won't give back my deposit
      - Can I move to a different room in halls?
      - I have nowhere to live next term
      - Who can check my tenancy contract?
      - There's mould in our house and nobody will repair it
      - I'm being evicted from my accommodation
      - I might be homeless soon
      - The boiler is broken and the letting agent ignores us
      - Our flat has damp and no heating
      - Can I get out of my lease early?
      - I'm sleeping on a friend's sofa and need somewhere to stay
      - Can my landlord put the rent up or give us notice?
      - I need to get away from my flatmates
      - Do I need a guarantor to rent a house?
  - name: Disability support
    about: Adjustments for a disability, a long-term condition, dyslexia, ADHD or autism.
    link: https://www.university.example/disability
    examples:
      - How do I get tested for dyslexia?
      - Can I get extra time in exams for my ADHD?
      - What support is there for autistic students?
      - I need adjustments for my disability
      - How do I apply for Disabled Students' Allowance?
      - I use a wheelchair and can't get into my lecture room
      - I'm deaf and need captions or a note taker
      - I'm partially sighted and need large print
      - How do I get a learning support plan?
      - My chronic illness makes it hard to attend
      - The building has no lift and isn't accessible
      - Can I get assistive software for dyspraxia?
      - I'd like an assessment for autism or ADHD
  - name: Health centre
    about: Register with a doctor on campus, or book to see a GP or a nurse.
    call: '01632 960 200'
    examples:
      - How do I register with a GP?
      - I need a doctor's appointment
      - Where can I get my prescription?
      - Is there a sexual health clinic on campus?
      - Can I see a nurse about a vaccination?
      - Where can I get an STI test?
      - I need contraception or the morning after pill
      - I'm running out of my medication or my inhaler
      - I've had a cough and a fever and should get it checked
      - Can someone look at a rash or an infection?
      - I need a sick note from a doctor
      - Where is the nearest surgery or pharmacy?
      - Can I get a blood test or a flu jab?
  - name: Report and support
    about: Report bullying, harassment or discrimination, with your name or without it.
    link: https://www.university.example/report
    examples:
      - How do I report harassment?
      - I'm being bullied by someone on my course
      - Someone keeps making racist comments to me
      - I want to complain about a lecturer's inappropriate behaviour
      - Can I report sexual misconduct anonymously?
      - Another student is stalking me
      - I'm being discriminated against
      - Someone touched me without consent and I want to report it
      - I'm getting abusive and homophobic messages
      - My team humiliates new members at initiations
      - How do I make a formal complaint about a tutor?
      - I witnessed a hate incident
      - I think my drink was spiked at the union
  - name: International student advice
    about: Advice on visas, the right to work and settling in.
    link: https://www.university.example/international
    email: visas@university.example
    examples:
      - My visa is about to expire
      - Who can give me immigration advice?
      - How many hours can I work on a student visa?
      - Is there support for international students?
      - I've lost my passport
      - The Home Office has written to me
      - I've lost my BRP or can't get into my eVisa
      - Could I be deported if I fail or take a year out?
      - How do I get a new CAS?
      - Can I stay in the UK after my course?
      - I'm from overseas and finding it hard to settle in
      - Can I bring my family to this country?
  - name: Careers service
    about: Help with CVs, applications, interviews and what to do next.
    link: https://www.university.example/careers
    examples:
      - Can someone look at my CV?
      - I don't know what to do after I graduate
      - How do I find an internship or a placement?
      - Where can I find a part-time job?
      - Can I book a practice interview?
      - I'd like to see a careers adviser
      - I need help writing a cover letter
      - My job applications keep being rejected
      - How do I get on a graduate scheme?
      - What jobs can I do with my degree?
      - How do I get work experience?
      - How do I prepare for an assessment centre?
      - Can someone help with my LinkedIn profile?
  - name: Study skills
    about: Workshops and one-to-one help with writing, referencing, maths and revision.
    link: https://www.university.example/study-skills
    examples:
      - Where can I get help with academic writing?
      - I don't understand referencing
      - I don't know how to revise
      - Is there any help with maths and statistics?
      - How do I structure an essay?
      - I need to get better at managing my time and taking notes
      - How do I cite sources and avoid plagiarism?
      - My essays keep getting low marks
      - How do I write a literature review?
      - Are there workshops on exam technique?
      - I can't keep up with the reading
      - I keep procrastinating and don't know how to study
      - Can someone help with my grammar and presentations?
