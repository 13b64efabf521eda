# Crisis lines, from public lists and not from the operators themselves.
listed: September and October 2026
directory: findahelpline.com

# `call` has the numbers to ring, the usual one first. `text` is a number that takes messages, with
# the `keyword` to send if it needs one. `children` is a line for those under 18. `zones` are the time
# zones that suggest the country; one that ends in a slash stands for all under it.
countries:
  US:
    name: United States
    operator: 988 Lifeline
    call: ['988']
    text: '988'
    emergency: '911'
    site: 988lifeline.org
    children: { operator: Childhelp, call: '1-800-422-4453' }
    zones:
      [
        US/,
        America/New_York,
        America/Chicago,
        America/Denver,
        America/Los_Angeles,
        America/Phoenix,
        America/Anchorage,
        America/Detroit,
        America/Boise,
        America/Indiana/,
        America/Indianapolis,
        America/Kentucky/,
        America/Louisville,
        America/North_Dakota/,
        America/Menominee,
        America/Juneau,
        America/Sitka,
        America/Nome,
        America/Yakutat,
        America/Metlakatla,
        America/Adak,
        Pacific/Honolulu,
      ]
  CA:
    name: Canada
    operator: 988 Helpline
    call: ['988']
    text: '988'
    emergency: '911'
    site: 988.ca
    children: { operator: Kids Help Phone, call: '1-800-668-6868' }
    zones:
      [
        Canada/,
        America/Toronto,
        America/Montreal,
        America/Vancouver,
        America/Edmonton,
        America/Winnipeg,
        America/Halifax,
        America/St_Johns,
        America/Regina,
        America/Moncton,
        America/Whitehorse,
        America/Yellowknife,
        America/Iqaluit,
        America/Glace_Bay,
        America/Goose_Bay,
        America/Dawson,
        America/Dawson_Creek,
        America/Fort_Nelson,
        America/Swift_Current,
        America/Inuvik,
        America/Cambridge_Bay,
        America/Rankin_Inlet,
      ]
  GB:
    name: United Kingdom
    operator: Samaritans
    call: ['116 123']
    text: '85258'
    keyword: SHOUT
    emergency: '999'
    site: samaritans.org
    children: { operator: Childline, call: '0800 1111' }
    zones: [Europe/London, Europe/Belfast, GB]
  IE:
    name: Ireland
    operator: Samaritans
    call: ['116 123']
    emergency: '112'
    site: samaritans.org/ireland
    children: { operator: Childline, call: '1800 66 66 66' }
    zones: [Europe/Dublin, Eire]
  AU:
    name: Australia
    operator: Lifeline
    call: ['13 11 14']
    emergency: '000'
    site: lifeline.org.au
    children: { operator: Kids Helpline, call: '1800 55 1800' }
    zones: [Australia/]
  NZ:
    name: New Zealand
    operator: '1737'
    call: ['1737']
    text: '1737'
    emergency: '111'
    site: 1737.org.nz
    children: { operator: Youthline, call: '0800 376 633' }
    zones: [Pacific/Auckland, Pacific/Chatham, NZ]
  IN:
    name: India
    operator: Tele-MANAS
    call: ['14416']
    emergency: '112'
    site: telemanas.mohfw.gov.in
    children: { operator: the Child Helpline, call: '1098' }
    zones: [Asia/Kolkata, Asia/Calcutta]
  DE:
    name: Germany
    operator: TelefonSeelsorge
    call: ['0800 111 0 111']
    emergency: '112'
    site: telefonseelsorge.de
    zones: [Europe/Berlin, Europe/Busingen]
  FR:
    name: France
    operator: '3114'
    call: ['3114']
    emergency: '112'
    site: 3114.fr
    zones: [Europe/Paris]
  ES:
    name: Spain
    operator: Línea 024
    call: ['024']
    emergency: '112'
    site: sanidad.gob.es/linea024
    zones: [Europe/Madrid, Atlantic/Canary, Africa/Ceuta]
  NL:
    name: Netherlands
    operator: '113'
    call: ['113', '0800-0113']
    emergency: '112'
    site: 113.nl
    zones: [Europe/Amsterdam]
  BR:
    name: Brazil
    operator: CVV
    call: ['188']
    emergency: '192'
    site: cvv.org.br
    zones:
      [
        Brazil/,
        America/Sao_Paulo,
        America/Bahia,
        America/Fortaleza,
        America/Recife,
        America/Manaus,
        America/Belem,
        America/Maceio,
        America/Cuiaba,
        America/Campo_Grande,
        America/Porto_Velho,
        America/Rio_Branco,
        America/Boa_Vista,
        America/Araguaina,
        America/Santarem,
        America/Eirunepe,
        America/Noronha,
      ]
  MX:
    name: Mexico
    operator: Línea de la Vida
    call: ['800 911 2000']
    emergency: '911'
    site: gob.mx/lineadelavida
    zones:
      [
        Mexico/,
        America/Mexico_City,
        America/Monterrey,
        America/Tijuana,
        America/Cancun,
        America/Merida,
        America/Chihuahua,
        America/Ciudad_Juarez,
        America/Hermosillo,
        America/Mazatlan,
        America/Matamoros,
        America/Ojinaga,
        America/Bahia_Banderas,
      ]
  JP:
    name: Japan
    operator: Yorisoi
    call: ['0120-279-338']
    emergency: '119'
    site: mhlw.go.jp/mamorouyokokoro
    zones: [Asia/Tokyo, Japan]
  ZA:
    name: South Africa
    operator: SADAG
    call: ['0800 567 567']
    emergency: '112'
    site: sadag.org
    zones: [Africa/Johannesburg]
