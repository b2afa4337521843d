<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tile id="1" type="one way"/>
 <tile id="2" type="Fern"/>
 <tile id="3">
  <objectgroup>
   <object x="0" y="16"><polygon points="0,0 16,-11 16,0"/></object>
  </objectgroup>
 </tile>
</tileset>
